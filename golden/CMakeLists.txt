# The report's page is compiled in, with its style sheet and script in place.
set(page_files page/index.html page/style.css page/viewer.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
file(READ page/index.html page)
file(READ page/style.css style)
file(READ page/viewer.js script)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT report_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rc_golden STATIC ${sources})
target_include_directories(rc_golden PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(rc_golden PUBLIC rc_core PRIVATE nlohmann_json::nlohmann_json)
