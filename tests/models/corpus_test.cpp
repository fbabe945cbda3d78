// Models that other programs wrote.
#include <algorithm>

#include "models/summary.h"
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

Model corpus_model(const std::string& name, const ModelOptions& options = {}) {
  Assets assets(ASSIMP_TEST_MODELS);
  return load_model(std::filesystem::path(ASSIMP_TEST_MODELS) / name, assets, options);
}

std::size_t triangles_in(const char* name) {
  std::size_t count = 0;
  for (const ModelPart& part : corpus_model(name).parts) count += part.mesh->triangle_count();
  return count;
}

}  // namespace

TEST_CASE("one model has the same triangles in each of its formats") {
  for (const char* name : {"OBJ/WusonOBJ.obj", "PLY/Wuson.ply", "STL/Wuson.stl", "OFF/Wuson.off"}) {
    CHECK(triangles_in(name) == 3732);
  }
  CHECK(triangles_in("STL/Spider_ascii.stl") == triangles_in("STL/Spider_binary.stl"));
  CHECK(triangles_in("glTF2/draco/2CylinderEngine.gltf") > 100'000);
}

TEST_CASE("a textured box loads from each kind of glTF that can be read") {
  for (const char* name :
       {"glTF/BoxTextured-glTF/BoxTextured.gltf", "glTF/BoxTextured-glTF-Embedded/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF-pbrSpecularGlossiness/BoxTextured.gltf",
        "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"}) {
    CAPTURE(name);
    const ModelPart box = corpus_model(name).parts.at(0);
    CHECK(box.mesh->triangle_count() == 12);
    CHECK(box.material->base_map.value().image->image.width > 100);
  }
  CHECK_THROWS_WITH(corpus_model("glTF/BoxTextured-glTF-Binary/BoxTextured.glb"),
                    ContainsSubstring("holds less than its header claims"));
}

TEST_CASE("FBX, Collada and 3DS bring their textures, embedded or not") {
  for (const char* name : {"FBX/embedded_ascii/box.FBX", "Collada/duck.dae", "3DS/test1.3ds"}) {
    CAPTURE(name);
    const Model model = corpus_model(name);
    CHECK(std::ranges::any_of(
        model.parts, [](const ModelPart& part) { return part.material->base_map.has_value(); }));
  }
}

TEST_CASE("Collada may be UTF-16, pad its numbers, or leave a colour's alpha at 0") {
  CHECK(triangles_in("Collada/cube_UTF16LE.dae") == 12);
  CHECK(corpus_model("Collada/library_animation_clips.dae").rig.clips.size() > 1);
  CHECK(corpus_model("Collada/ConcavePolygon.dae").parts.at(0).material->diffuse.value().a == 1);
}

TEST_CASE("a 3MF, whose z is up, stands upright") {
  Assets assets(ASSIMP_TEST_MODELS);
  const ModelSummary box = summarize_model(ASSIMP_TEST_MODELS "/3MF/box.3mf", assets);
  CHECK(box.triangles == 12);
  CHECK((box.lower == dvec3(0, 0, -20) && box.upper == dvec3(10, 30, 0)));
}

TEST_CASE("an FBX skin and Collada nodes move with their clips") {
  for (const char* name : {"FBX/huesitos.fbx", "Collada/box_nested_animation.dae"}) {
    CAPTURE(name);
    const Model model = corpus_model(name, {.clip = "0"});
    const auto corner_at = [&](double share) {
      const ModelPose::Part part =
          pose_model(model, share * model.rig.clips[0].seconds).parts.at(0);
      return dvec3(part.transform * dvec4(part.mesh->bounds().upper, 1));
    };
    CHECK(glm::distance(corner_at(0), corner_at(0.4)) > 0.01);
  }
}

TEST_CASE("a damaged file of Assimp's formats is an ordinary error") {
  ModelFolder folder;
  for (const std::string name : {"a.fbx", "a.dae", "a.3ds"}) {
    CHECK_THAT(folder.refusal(name, "not a model"),
               ContainsSubstring(name + ": Assimp cannot read it"));
  }
}

}  // namespace rc::test
