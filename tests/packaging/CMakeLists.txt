add_test(NAME packaging
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/options_test $<TARGET_FILE:render-cube>
                 ${PROJECT_SOURCE_DIR}/packaging)
