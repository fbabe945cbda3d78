add_test(NAME completion
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/completion_test $<TARGET_FILE:render-cube>
                 ${PROJECT_SOURCE_DIR}/packaging/completion.bash)
