add_folder_tests(raster LIBRARIES rc_raster rc_glsl)
