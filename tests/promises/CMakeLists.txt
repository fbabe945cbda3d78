foreach(version 1.0 1.2 1.4)
  add_test(NAME promises.${version} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run
           $<TARGET_FILE:render-cube> $<TARGET_FILE:painter> ${version})
endforeach()
