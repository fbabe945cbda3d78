add_folder_tests(differential SHARED
  LIBRARIES rc_scenes rc_raster rc_gl_backend rc_golden nlohmann_json::nlohmann_json TBB::tbb)

# llvmpipe compiles shaders for each case, and optimising them would double the test's time.
set_tests_properties(differential PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
