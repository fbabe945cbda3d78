// The public FBX, Collada and 3MF files that stand for kinds of model.
#include "models/summary.h"
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

Model shared_export(const std::string& name) {
  Assets assets(shared_folder());
  return load_model(shared_folder() / "models" / name, assets);
}

dvec3 size_of_export(const std::string& name) {
  Assets assets(shared_folder());
  const ModelSummary summary = summarize_model(shared_folder() / "models" / name, assets);
  return summary.upper - summary.lower;
}

}  // namespace

TEST_CASE("ordinary exports have their sizes", "[.shared]") {
  CHECK(size_of_export("fbx-hidden/model.fbx") == dvec3(2, 2, 0));
  CHECK(size_of_export("fbx-z-up/m.fbx") == dvec3(1, 3, 2));
  CHECK(size_of_export("3mf-modifier/model.3mf") == dvec3(10));
  CHECK(size_of_export("3mf-namespace/m.3mf") == dvec3(2, 2, 0));
}

TEST_CASE("ordinary exports have their materials", "[.shared]") {
  CHECK(shared_export("fbx-transparency/model.fbx").parts.at(1).material->diffuse ==
        vec4(0, 0, 1, 0.25));
  const Model cards = shared_export("fbx-metal/model.fbx");
  CHECK(cards.parts.at(0).material->physical.metallic == 0);
  CHECK(cards.parts.at(1).material->physical.metallic == 1);
  CHECK(shared_export("3mf-colour-alpha/m.3mf").parts.at(0).mesh->colors.at(0) == vec4(1, 0, 0, 1));
}

TEST_CASE("ordinary exports have their cameras", "[.shared]") {
  // 60 degrees across a picture twice as wide as high
  CHECK(std::abs(shared_export("fbx-camera/blender.fbx").rig.cameras.at(0).fov - 32.204) < 0.001);
  CHECK(shared_export("dae-camera/m.dae").rig.cameras.at(0).fov == 41.11);
}

}  // namespace rc::test
