find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp>=1.0)
pkg_check_modules(tiff REQUIRED libtiff-4)
require_version(libtiff ${tiff_VERSION} 4.5)

add_folder(images USES base HOT)
target_include_directories(rc_images SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${tiff_INCLUDE_DIRS})
load_on_demand(rc_images tiff)
target_link_libraries(rc_images PRIVATE PkgConfig::isal PkgConfig::webp)
