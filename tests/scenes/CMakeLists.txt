add_folder_tests(scenes SHARED
  LIBRARIES rc_scenes rc_raster rc_gl_backend rc_golden nlohmann_json::nlohmann_json)
