add_folder_tests(golden LIBRARIES rc_golden rc_raster rc_gl_backend rc_scenes SOURCES
  comparison_test.cpp mutation_test.cpp witness_test.cpp)
