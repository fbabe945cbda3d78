find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp>=1.0)

add_folder(images USES base HOT SOURCES
  bmp.cpp conversions.cpp image.cpp image_decoder.cpp inspection.cpp jpeg.cpp npy.cpp png.cpp
  provenance.cpp scene_values.cpp stb_read.cpp webp.cpp)
target_include_directories(rc_images SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(rc_images PRIVATE PkgConfig::isal PkgConfig::webp)
