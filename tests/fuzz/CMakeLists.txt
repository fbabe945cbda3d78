# Always compiled, so that they keep up with the code. scripts/fuzz and scripts/fuzz-models run them.
add_library(rc_fuzz OBJECT scene_fuzzer.cpp scene_mutator.cpp)
target_link_libraries(rc_fuzz PUBLIC rc_scenes rc_raster nlohmann_json::nlohmann_json)
target_compile_definitions(rc_fuzz PRIVATE RENDER_CUBE_SOURCE="${PROJECT_SOURCE_DIR}")
add_library(rc_fuzz_models OBJECT model_fuzzer.cpp model_mutator.cpp)
target_link_libraries(rc_fuzz_models PUBLIC rc_models)

if(RENDER_CUBE_SANITIZE MATCHES fuzzer-no-link)
  target_compile_options(rc_fuzz PRIVATE -O1)
  # It serves only to compare with, and takes many minutes to compile with the sanitizers.
  target_compile_options(rc_raster_portable PRIVATE -fno-sanitize=all)
  set_source_files_properties(scene_mutator.cpp PROPERTIES
                              COMPILE_OPTIONS -fno-sanitize=all SKIP_UNITY_BUILD_INCLUSION ON)
  add_executable(fuzz_scene)
  target_link_libraries(fuzz_scene PRIVATE rc_fuzz)
  target_link_options(fuzz_scene PRIVATE -fsanitize=fuzzer)
  add_executable(fuzz_model)
  target_link_libraries(fuzz_model PRIVATE rc_fuzz_models)
  target_link_options(fuzz_model PRIVATE -fsanitize=fuzzer)
endif()
