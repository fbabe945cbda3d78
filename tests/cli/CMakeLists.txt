add_folder_tests(cli SHARED LIBRARIES nlohmann_json::nlohmann_json SOURCES
  batch_test.cpp check_test.cpp compare_test.cpp dataset_test.cpp explain_test.cpp formats_test.cpp
  info_test.cpp json_output_test.cpp lost_data_test.cpp many_inputs_test.cpp memory_test.cpp
  model_test.cpp render_test.cpp report_page_test.cpp run_advice_test.cpp shell.cpp usage_test.cpp)
add_dependencies(test_cli render-cube)
target_compile_definitions(test_cli PRIVATE RENDER_CUBE_PROGRAM="$<TARGET_FILE:render-cube>")
if(RENDER_CUBE_SANITIZE)
  target_compile_definitions(test_cli PRIVATE RENDER_CUBE_SANITIZED)
endif()
include(report_page.cmake)
