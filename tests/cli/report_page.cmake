# The report's tests in a browser. CTest lists them as not run where there is none. Ubuntu's Chromium
# is a snap, which cannot see the tests' folders.
set(CMAKE_IGNORE_PATH /snap/bin)
find_program(RENDER_CUBE_BROWSER NAMES chromium google-chrome DOC "Chromium, for the report's tests")
set_source_files_properties(report_page_browser.cpp PROPERTIES
                            COMPILE_DEFINITIONS RENDER_CUBE_BROWSER="${RENDER_CUBE_BROWSER}")
add_test(NAME cli.browser COMMAND test_cli "[browser]")
if(NOT RENDER_CUBE_BROWSER)
  set_tests_properties(cli.browser PROPERTIES DISABLED ON)
endif()
