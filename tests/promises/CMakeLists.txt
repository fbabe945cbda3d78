add_test(NAME promises COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:render-cube>)
