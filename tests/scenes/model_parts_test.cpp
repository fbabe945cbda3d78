// How a model's sides, layers, points, cameras and clips reach the picture.
#include "base/files.h"
#include "tests/scenes/model_files.h"

namespace rc::test {
namespace {

constexpr std::string_view unlit_model = R"({"image": {"size": [64, 64]},
    "objects": [{"mesh": {"file": "m.obj"}, "technique": "unlit"}]})";

TEST_CASE("of twin faces, the one that faces the camera shows") {
  const SceneFile file(unlit_model);
  file.write("m.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
  // The quads are split along different diagonals.
  file.write("m.obj",
             "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0.3\nv 1 1 0.5\nv -1 1 0.2\n"
             "usemtl red\nf 1 2 3 4\nusemtl blue\nf 4 3 2 1\n");
  const auto count = [&](double azimuth, Rgba8 color) {
    return count_pixels(picture(file.load_with({.view = glm::dvec2(azimuth, 17)})),
                        [&](Rgba8 pixel) { return pixel == color; });
  };
  CHECK(count(25, {255, 0, 0, 255}) > 1000);
  CHECK(count(25, {0, 0, 255, 255}) == 0);
  CHECK(count(160, {0, 0, 255, 255}) > 1000);
  CHECK(count(160, {255, 0, 0, 255}) == 0);
}

TEST_CASE("a part's translucent layers all show, in whatever order and facing the file has them") {
  const SceneFile file(unlit_model);
  file.write("m.mtl", "newmtl veil\nKd 1 1 1\nd 0.5\n");
  std::string model = "mtllib m.mtl\nusemtl veil\n";
  for (const double z : {0.1, 0.0, 0.2})
    model += fmt::format("v -1 -1 {0}\nv 1 -1 {0}\nv 1 1 {0}\nv -1 1 {0}\nf -4 -3 -2 -1\n", z);
  file.write("m.obj", model);
  for (const double azimuth : {0, 30, 180, 215}) {
    const Image image = picture(file.load_with({.view = glm::dvec2(azimuth, 15)}));
    int faults = 0;
    for (int i = 0; i < 400; ++i)
      faults += std::abs(image.at(22 + i % 20, 22 + i / 20).r - 223) > 1;
    CHECK(faults == 0);
  }
}

TEST_CASE("a cloud's points are large enough to close its surface") {
  const SceneFile file(unlit_model);
  std::string cloud;
  for (int i = 0; i < 60 * 60; ++i) cloud += fmt::format("{} {} 0\n", i % 60, i / 60);
  file.write("m.xyz", cloud);
  const Overrides scan{"objects.0.mesh.file=m.xyz", "image.size=200,200",
                       GENERATE("camera.fov=45", "camera.ortho=true")};
  const auto holes = [](const Image& image) {
    int count = 0;
    for (int i = 0; i < 160 * 160; ++i) count += image.at(20 + i % 160, 20 + i / 160).r == 0;
    return count;
  };
  CHECK(holes(file.draw(scan)) == 0);
  CHECK(drawn_box(file.draw(scan)).x >= 11);
  CHECK(holes(file.draw(scan + Overrides{"objects.0.point_size=1"})) > 20000);
}

// A single-sided triangle, which a clip of half a second moves from x = 0 to x = 4, and a camera.
struct SlidingTriangle : GltfTriangles {
  SlidingTriangle()
      : GltfTriangles(R"("scenes": [{"nodes": [0, 1]}],
      "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 1, 6]}],
      "cameras": [{"name": "front", "type": "perspective",
                   "perspective": {"yfov": 1.5707963267948966, "znear": 0.5}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
      "materials": [{}],
      "animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}],
                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])") {
  }
};

TEST_CASE("a single-sided part has no back, unless the scene says so") {
  const SlidingTriangle file;
  CHECK(file.draw().at(32, 32).r > 50);
  CHECK(file.draw({"objects.0.scale=-1,1,1"}).at(32, 32).r > 50);
  CHECK(file.draw({"camera.azimuth=180"}).at(32, 32).r == 0);
  CHECK(file.draw({"camera.azimuth=180", "objects.0.cull=none"}).at(32, 32).r > 50);
}

TEST_CASE("an unlit material has its colour under the unlit technique too") {
  const SlidingTriangle file;
  std::string model = read_file(file.path() / "m.gltf");
  model.replace(model.find("[{}]"), 4, R"([{"extensions": {"KHR_materials_unlit": {}},
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}}])");
  file.write("m.gltf", model);
  CHECK(file.draw().at(32, 32) == Rgba8(255, 0, 255, 255));
  CHECK(file.draw({"objects.0.technique=unlit"}).at(32, 32) == Rgba8(255, 0, 255, 255));
}

TEST_CASE("an object's time holds its clip") {
  const SlidingTriangle file;
  const auto held_at = [&](double time) {
    return file.load_with({.animation = "0", .time = time});
  };
  CHECK(held_at(0.25).frame_count() == 1);
  CHECK(std::abs(held_at(0.25).camera(0).pose[3].x - 2) < 1e-6);
  CHECK(std::abs(held_at(7).camera(0).pose[3].x - 4) < 1e-6);
  CHECK(file.load_with({.time = 1}).warnings().size() == 1);
}

TEST_CASE("a clip has the frames that start before it ends, under one camera") {
  const SlidingTriangle file;
  CHECK(file.load_with({.animation = "0"}).frame_count() == 15);
  CHECK(file.load_with({.animation = "0", .fps = 9}).frame_count() == 5);
  const Scene scene = file.load_with({.animation = "slide", .fps = 8});
  REQUIRE(scene.frame_count() == 4);
  CHECK(scene.camera(0).pose == scene.camera(3).pose);
  CHECK(std::abs(scene.camera(0).pose[3].x - 1.5) < 1e-6);
  CHECK(drawn_box(picture(scene, 0)).x == 5);
  CHECK(drawn_box(picture(scene, 3)).z == 59);
  CHECK_THAT(file.error({"objects.0.clip=walk"}),
             ContainsSubstring("walk") && ContainsSubstring("slide"));
  CHECK_THAT(SceneFile(plain_cube).error({"objects.0.clip=0"}),
             ContainsSubstring("only a model has clips"));
}

TEST_CASE("a model's own camera goes where the model goes") {
  const SlidingTriangle file;
  const FrameCamera camera =
      file.load({"camera.from_model=front", "objects.0.scale=2", "objects.0.rotate=0,90,0"})
          .camera(0);
  CHECK(gap(camera.pose[3], dvec4(12, 2, 0, 1)) < 1e-9);
  CHECK(gap(camera.intrinsics, dvec4(32)) < 1e-4);
  CHECK(camera.near == 1);
  CHECK_THAT(file.error({"camera.from_model=1"}),
             ContainsSubstring(R"(the first model has 0 "front")"));
}

}  // namespace
}  // namespace rc::test
