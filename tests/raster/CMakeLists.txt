add_folder_tests(raster rc_raster)
