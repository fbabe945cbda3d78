add_folder(cli USES scenes raster gl_backend golden)
target_link_libraries(rc_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)

remove_sources(cli main.cpp older_runtime.cpp)
add_executable(render-cube main.cpp older_runtime.cpp)
set_target_properties(render-cube PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(render-cube PRIVATE rc_cli)
target_link_options(render-cube PRIVATE
  LINKER:--wrap=_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE)
