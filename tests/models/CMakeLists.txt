find_path(ASSIMP_TEST_MODELS OBJ/spider.obj PATH_SUFFIXES share/assimp/models
          DOC "Assimp's test models (Debian: assimp-testmodels)")
find_package(meshoptimizer REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

add_folder_tests(models SHARED
  LIBRARIES rc_scenes rc_raster meshoptimizer::meshoptimizer PkgConfig::isal PkgConfig::webp)
target_compile_definitions(test_models PRIVATE ASSIMP_TEST_MODELS="${ASSIMP_TEST_MODELS}")
