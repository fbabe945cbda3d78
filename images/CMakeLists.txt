find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp>=1.0)

# libtiff is not linked: the program loads it by its soname when a TIFF is read.
pkg_check_modules(tiff REQUIRED libtiff-4)
require_version(libtiff ${tiff_VERSION} 4.5)
find_library(TIFF_LIBRARY tiff HINTS ${tiff_LIBDIR} REQUIRED)
file(REAL_PATH ${TIFF_LIBRARY} tiff_file)
string(REGEX MATCH "libtiff\\.so\\.([0-9]+)" tiff_soname ${tiff_file})
set(TIFF_SOVERSION ${CMAKE_MATCH_1} PARENT_SCOPE)

add_folder(images USES base HOT)
target_include_directories(rc_images SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${tiff_INCLUDE_DIRS})
target_compile_definitions(rc_images PRIVATE RENDER_CUBE_LIBTIFF="${tiff_soname}")
target_link_libraries(rc_images PRIVATE PkgConfig::isal PkgConfig::webp)
