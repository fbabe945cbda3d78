add_folder_tests(scenes SHARED
  LIBRARIES rc_scenes rc_raster rc_gl_backend rc_golden nlohmann_json::nlohmann_json SOURCES
  animation_test.cpp bumps_test.cpp camera_fit_test.cpp cameras_test.cpp edges_test.cpp
  environment_test.cpp errors_test.cpp format_test.cpp meshes_test.cpp model_parts_test.cpp
  pbr_test.cpp pipeline_test.cpp render_targets_test.cpp samples_test.cpp schema_test.cpp
  shadows_test.cpp surfaces_test.cpp techniques_test.cpp textures_test.cpp)
