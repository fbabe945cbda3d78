add_folder_tests(golden rc_golden rc_raster)
