find_path(ASSIMP_TEST_MODELS OBJ/spider.obj PATH_SUFFIXES share/assimp/models
          DOC "Assimp's test models (Debian: assimp-testmodels)")
find_package(meshoptimizer REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

add_folder_tests(models SHARED
  LIBRARIES rc_scenes rc_raster meshoptimizer::meshoptimizer PkgConfig::isal PkgConfig::webp
  SOURCES 3mf_test.cpp animation_test.cpp corpus_test.cpp gltf_features_test.cpp gltf_test.cpp image_test.cpp
          isolation_test.cpp normals_test.cpp obj_test.cpp ply_stl_test.cpp points_test.cpp
          polygon_test.cpp shared_models_test.cpp)
target_compile_definitions(test_models PRIVATE ASSIMP_TEST_MODELS="${ASSIMP_TEST_MODELS}")
