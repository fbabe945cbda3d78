add_folder_tests(scenes rc_scenes rc_raster rc_gl_backend rc_golden nlohmann_json::nlohmann_json)
