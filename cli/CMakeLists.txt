find_package(CLI11 2.1 REQUIRED)

add_folder(cli USES scenes raster gl_backend golden SOURCES
  failure.cpp scene_access.cpp
  arguments/command_line.cpp arguments/help.cpp arguments/parser.cpp arguments/shared_options.cpp
  arguments/syntax.cpp arguments/values.cpp
  batch/batch.cpp batch/progress.cpp batch/workers.cpp
  commands/check_command.cpp commands/compare_command.cpp commands/golden_folder.cpp
  commands/explain_command.cpp commands/explanation_json.cpp commands/explanation_text.cpp
  commands/picture_pairs.cpp commands/reporting.cpp commands/scene_check.cpp
  commands/info_command.cpp commands/render_command.cpp commands/scene_search.cpp
  commands/validate_command.cpp
  output/console.cpp output/destinations.cpp output/file_writer.cpp output/input_files.cpp
  output/leftovers.cpp output/report_files.cpp)
target_link_libraries(rc_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)

add_executable(render-cube main.cpp)
set_target_properties(render-cube PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(render-cube PRIVATE rc_cli)
