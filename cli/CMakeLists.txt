find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(render-cube ${sources})
set_target_properties(render-cube PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(render-cube PRIVATE rc_scenes rc_raster rc_gl_backend rc_golden CLI11::CLI11
                                          nlohmann_json::nlohmann_json TBB::tbb)
