# The project's own scenes, checked as any user's would be.
foreach(set builtin examples)
  set(check render-cube check ${PROJECT_SOURCE_DIR}/scenes/${set} --size 320x240)
  add_test(NAME examples.${set}.golden
           COMMAND ${check} --golden ${PROJECT_SOURCE_DIR}/golden/pictures/${set}
                   --report ${set}-golden)
  set_tests_properties(examples.${set}.golden PROPERTIES FAIL_REGULAR_EXPRESSION "has no scene")
  foreach(backend ${RENDER_CUBE_GL_BACKENDS})
    add_test(NAME examples.${set}.${backend}
             COMMAND ${check} --against ${backend} --report ${set}-${backend})
  endforeach()
endforeach()

add_test(NAME examples.shaders.golden
         COMMAND render-cube check ${PROJECT_SOURCE_DIR}/examples/shaders --size 320x240
                 --golden ${PROJECT_SOURCE_DIR}/golden/pictures/shaders --report shaders-golden)
add_test(NAME examples.shaders.gl
         COMMAND render-cube check ${PROJECT_SOURCE_DIR}/examples/shaders --size 160x120 --against gl
                 --report shaders-gl)

add_test(NAME examples.readme
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/readme_test $<TARGET_FILE:render-cube>
                 ${PROJECT_SOURCE_DIR} $<TARGET_FILE:painter>
                 ${ASSIMP_TEST_MODELS}/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb)
add_test(NAME examples.manual
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual_test $<TARGET_FILE:render-cube>
                 ${PROJECT_SOURCE_DIR})
