find_path(ASSIMP_TEST_MODELS OBJ/spider.obj PATH_SUFFIXES share/assimp/models
          DOC "Assimp's test models (Debian: assimp-testmodels)")

add_folder_tests(models rc_scenes)
target_compile_definitions(test_models PRIVATE ASSIMP_TEST_MODELS="${ASSIMP_TEST_MODELS}")
