add_folder_tests(differential SHARED
  LIBRARIES rc_scenes rc_raster rc_gl_backend rc_golden nlohmann_json::nlohmann_json TBB::tbb
  SOURCES
    agreement_test.cpp differential_test.cpp passes_test.cpp pbr_test.cpp
    primitives_test.cpp random_case.cpp random_surfaces_test.cpp surfaces_test.cpp
    generator/fairness.cpp generator/random_mesh.cpp generator/random_pass.cpp
    generator/random_scene.cpp generator/random_state.cpp generator/themes.cpp)

# llvmpipe compiles shaders for each case, and optimising them would double the test's time.
set_tests_properties(differential PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
