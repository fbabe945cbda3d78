find_path(ASSIMP_TEST_MODELS OBJ/spider.obj PATH_SUFFIXES share/assimp/models
          DOC "Assimp's test models (Debian: assimp-testmodels)")

add_folder_tests(models SHARED LIBRARIES rc_scenes SOURCES
  corpus_test.cpp gltf_test.cpp image_test.cpp isolation_test.cpp obj_test.cpp ply_stl_test.cpp)
target_compile_definitions(test_models PRIVATE ASSIMP_TEST_MODELS="${ASSIMP_TEST_MODELS}")
