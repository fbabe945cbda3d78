# The report's page is compiled in, with its style sheet and scripts in place.
foreach(file index.html style.css pictures.js viewer.js gestures.js navigation.js commands.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/${file})
  file(READ report/page/${file} ${file})
endforeach()
string(CONFIGURE "${index.html}" page @ONLY)
file(CONFIGURE OUTPUT report_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
file(CONFIGURE OUTPUT report_style.inc CONTENT "R\"style(@style.css@)style\"\n" @ONLY)

add_folder(golden USES frame)
add_hot_sources(golden agreement.cpp bias.cpp difference.cpp)
target_include_directories(rc_golden PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(rc_golden PRIVATE nlohmann_json::nlohmann_json)
