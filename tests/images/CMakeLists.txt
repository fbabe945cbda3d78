pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4)

add_folder_tests(images LIBRARIES PkgConfig::tiff)
