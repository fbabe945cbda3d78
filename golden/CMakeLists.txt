# The report's page is compiled in, with its style sheet and script in place.
set(page_files report/page/index.html report/page/style.css report/page/viewer.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
file(READ report/page/index.html page)
file(READ report/page/style.css style)
file(READ report/page/viewer.js script)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT report_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)

add_folder(golden USES frame SOURCES
  agreement.cpp causes.cpp checks.cpp difference.cpp results.cpp
  report/findings.cpp report/html_report.cpp report/json_report.cpp report/junit_report.cpp
  report/text_report.cpp)
target_include_directories(rc_golden PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(rc_golden PRIVATE nlohmann_json::nlohmann_json)
