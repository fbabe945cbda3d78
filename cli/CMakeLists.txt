add_folder(cli USES scenes raster gl_backend golden SOURCES
  extensions.cpp failure.cpp process.cpp
  arguments/command_line.cpp arguments/command_syntax.cpp arguments/parser.cpp
  arguments/render_syntax.cpp arguments/run_syntax.cpp arguments/shared_options.cpp
  arguments/syntax.cpp arguments/values.cpp
  batch/backends.cpp batch/batch.cpp batch/clashes.cpp batch/frame_run.cpp batch/job.cpp
  batch/memory_budget.cpp batch/pass_dump.cpp batch/progress.cpp batch/renderers.cpp
  batch/shards.cpp batch/work_order.cpp batch/workers.cpp
  commands/check_command.cpp commands/compare_command.cpp commands/explain_command.cpp
  commands/explanation_json.cpp commands/explanation_text.cpp commands/golden_folder.cpp
  commands/info_command.cpp commands/model_info.cpp commands/picture_pairs.cpp
  commands/render_command.cpp commands/reporting.cpp commands/run_command.cpp
  commands/scene_check.cpp commands/validate_command.cpp
  inputs/folder_search.cpp inputs/scene_access.cpp inputs/scene_search.cpp
  output/cameras_file.cpp output/console.cpp output/destinations.cpp output/encoding.cpp
  output/ffmpeg.cpp output/file_writer.cpp output/input_files.cpp output/leftovers.cpp
  output/output_plan.cpp output/path_pattern.cpp output/record.cpp output/report_files.cpp
  output/video.cpp
  run/child_program.cpp run/driver_settings.cpp run/frame_capture.cpp)
target_link_libraries(rc_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)

add_executable(render-cube main.cpp)
set_target_properties(render-cube PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(render-cube PRIVATE rc_cli)
