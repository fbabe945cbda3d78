add_folder(cli USES scenes explain gl_backend golden)
target_link_libraries(rc_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)

remove_sources(cli main.cpp older_runtime.cpp)
add_executable(render-cube main.cpp older_runtime.cpp)
set_target_properties(render-cube PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(render-cube PRIVATE rc_cli)
# In a unit of its own, since it defines a function that the standard library declares.
set_source_files_properties(older_runtime.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# And Xlib's macros must not spread.
set_source_files_properties(run/x_display.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
