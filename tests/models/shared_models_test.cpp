// The public files that stand for kinds of model, each with the pixels that it must give.
#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

Image picture_of(const std::string& name, int side = 64) {
  const Frame frame = load_scene({.input = shared_folder() / name, .size = ivec2(side)}).frame(0);
  return to_picture(render(*raster::make_backend(), frame), frame);
}

bool shows(int channel, Rgba8 pixel) {
  return pixel[channel] > 200 && pixel[(channel + 1) % 3] < 60 && pixel[(channel + 2) % 3] < 60;
}

}  // namespace

TEST_CASE("ordinary files that are easily drawn wrongly", "[.shared]") {
  for (const char* name :
       {"twin-faces/model.obj", "polypaint/model.obj", "nan-uv/model.obj", "webp/model.gltf"}) {
    CAPTURE(name);
    CHECK(shows(0, picture_of(std::string("models/") + name).at(32, 32)));
  }
  CHECK(shows(1, picture_of("models/single-sided/model.gltf").at(32, 32)));
  CHECK(picture_of("models/unlit-colours/model.gltf").at(32, 32) == Rgba8(255, 0, 0, 255));
  CHECK(picture_of("models/l-shape/model.obj").at(36, 28) == Rgba8(0, 0, 0, 255));
  CHECK(picture_of("models/sparse-stride/model.gltf").at(50, 14).g > 200);
  const Image greys = picture_of("models/linear-colour/model.gltf");
  CHECK((std::abs(greys.at(18, 32).r - 128) <= 3 && std::abs(greys.at(46, 32).r - 128) <= 3));
  const Image morphed = picture_of("models/default-morph/model.gltf");
  CHECK((shows(0, morphed.at(12, 32)) && shows(0, morphed.at(52, 32))));
  const Image instances = picture_of("models/instancing/model.gltf");
  CHECK((shows(0, instances.at(13, 32)) && shows(0, instances.at(51, 32)) &&
         instances.at(32, 32).r == 0));
  const Image facets = picture_of("models/stl-colour/model.stl");
  CHECK((shows(0, facets.at(44, 44)) && shows(1, facets.at(20, 20))));
}

TEST_CASE("ordinary files that are easily read wrongly", "[.shared]") {
  Assets assets(shared_folder() / "models");
  const auto mesh_of = [&](const char* name) {
    return load_model(shared_folder() / "models" / name, assets).parts.at(0).mesh;
  };
  for (const char* name : {"leaf-normals/ahead.gltf", "leaf-normals/behind.gltf"}) {
    CHECK(is_near(mesh_of(name)->normals[0], {0, 1, 0}, 0.03));
    CHECK(area_vector(*mesh_of(name), 0).z > 0);
  }
  const MeshHandle roof = mesh_of("smoothing-groups/model.obj");
  for (const vec3& normal : roof->normals) CHECK(std::abs(normal.x) > 0.19);
  for (const char* name : {"splat-ply/model.ply", "nan-points/model.ply"}) {
    const MeshHandle cloud = mesh_of(name);
    CHECK(cloud->positions.size() == 121);
    CHECK(is_near(vec3(cloud->colors.at(0)), {1, 0, 0}, 0.01));
  }
  for (const char* name : {"xyz/decimal-comma.xyz", "xyz/id-column.xyz"}) {
    CHECK(same_mesh(*mesh_of(name), *mesh_of("xyz/clean.xyz")));
  }
}

}  // namespace rc::test
