add_folder_tests(cli nlohmann_json::nlohmann_json)
add_dependencies(test_cli render-cube)
target_compile_definitions(test_cli PRIVATE
  RENDER_CUBE_PROGRAM="$<TARGET_FILE:render-cube>"
  RENDER_CUBE_SANITIZED=$<BOOL:${RENDER_CUBE_SANITIZE}>)
