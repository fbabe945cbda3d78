// Models that other programs wrote.
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

Model corpus_model(const char* name) {
  Assets assets(ASSIMP_TEST_MODELS);
  return load_model(std::filesystem::path(ASSIMP_TEST_MODELS) / name, assets);
}

std::size_t triangles_in(const char* name) {
  std::size_t count = 0;
  for (const ModelPart& part : corpus_model(name).parts) count += part.mesh.triangle_count();
  return count;
}

}  // namespace

TEST_CASE("one model has the same triangles in each of its formats") {
  for (const char* name : {"OBJ/WusonOBJ.obj", "PLY/Wuson.ply", "STL/Wuson.stl"}) {
    CHECK(triangles_in(name) == 3732);
  }
  CHECK(triangles_in("STL/Spider_ascii.stl") == triangles_in("STL/Spider_binary.stl"));
  CHECK(triangles_in("glTF2/draco/2CylinderEngine.gltf") > 100'000);
}

TEST_CASE("a textured box loads from each kind of glTF that Assimp reads") {
  for (const char* name :
       {"glTF/BoxTextured-glTF/BoxTextured.gltf", "glTF/BoxTextured-glTF-Embedded/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF-pbrSpecularGlossiness/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"}) {
    CAPTURE(name);
    const ModelPart box = corpus_model(name).parts.at(0);
    CHECK(box.mesh.triangle_count() == 12);
    CHECK(box.material.base_map.value().image->image.width > 100);
  }
  CHECK_THROWS_WITH(corpus_model("glTF/BoxTextured-glTF-Binary/BoxTextured.glb"),
                    ContainsSubstring("binary glTF 1.0"));
}

}  // namespace rc::test
