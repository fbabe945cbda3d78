string(REPLACE , - sanitizers "${RENDER_CUBE_SANITIZE}")
# These are OSMesa programs, and see only the driver's C interface. The rasterizer lists its
# instruction sets for them.
add_folder_tests(gl_driver LIBRARIES rc_gl_driver rc_raster SOURCES
  fragment_outputs_test.cpp
  hosting_test.cpp lists_test.cpp primitives_test.cpp profiles_test.cpp programs_test.cpp
  random_calls_test.cpp random_program_calls.cpp state_test.cpp vertices_test.cpp)
target_compile_definitions(test_gl_driver PRIVATE
                           $<$<BOOL:${sanitizers}>:RENDER_CUBE_SANITIZED>)
set_tests_properties(gl_driver PROPERTIES ENVIRONMENT RENDER_CUBE_JOBS=3)
add_subdirectory(images)
