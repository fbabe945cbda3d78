#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

std::vector<float> path_along_x(const Overrides& changes) {
  const Scene scene = SceneFile(flat_card).load(changes);
  std::vector<float> path(scene.frame_count());
  for (int i = 0; i < scene.frame_count(); ++i) path[i] = scene.frame(i).draw(0).modelview[3].x;
  return path;
}

TEST_CASE("frame i of n is at i/n in a loop, and at i/(n-1) otherwise") {
  const std::string slide = R"(objects.0.translate={"keys": [[0, [0,0,0]], [1, [12,0,0]]]})";
  CHECK(path_along_x({slide, "animation.frames=4"}) == std::vector<float>{0, 3, 6, 9});
  CHECK(path_along_x({slide, "animation.frames=4", "animation.loop=false"}) ==
        std::vector<float>{0, 4, 8, 12});
  CHECK(path_along_x({slide, "animation.loop=false"}) == std::vector<float>{0});
}

TEST_CASE("a value holds before its first key and after its last, and jumps at a double key") {
  const auto path = [](const std::string& keys) {
    return path_along_x(
        {"animation.frames=8", R"(objects.0.translate=[{"keys": )" + keys + "},0,0]"});
  };
  CHECK(path("[[0.25, 2], [0.5, 4]]") == std::vector<float>{2, 2, 2, 3, 4, 4, 4, 4});
  CHECK(path("[[0, 0], [0.5, 4], [0.5, 9]]") == std::vector<float>{0, 1, 2, 3, 9, 9, 9, 9});
  CHECK(path("[[0.5, 7]]") == std::vector<float>(8, 7));
}

TEST_CASE("the camera, lights, materials and passes follow their keys") {
  const SceneFile file(R"({
    "animation": {"frames": 2},
    "camera": {"position": [0, 0, {"keys": [[0, 4], [1, 8]]}]},
    "lights": [{}, {"diffuse": {"keys": [[0, "#000000"], [1, [1, 0.5, 0]]]}}],
    "objects": [{"mesh": "cube", "material": {"shininess": {"keys": [[0, 10], [1, 30]]}},
                 "passes": [{"lighting": true, "fog": {"density": {"keys": [[0, 1], [1, 2]]}},
                             "stencil": {"ref": {"keys": [[0, 0], [1, 8]]}}}]}]})");
  const Draw draw = file.load().frame(1).draw(0);
  const FixedFunction& shading = fixed_function(draw);
  CHECK(draw.modelview[3].z == -6);
  CHECK(shading.lighting->lights->sources[1].diffuse == vec3(0.5, 0.25, 0));
  CHECK(shading.lighting->material.shininess == 20);
  CHECK(draw.state->fog->density == 1.5);
  CHECK(draw.state->ops.stencil->ref == 4);
}

TEST_CASE("keys out of order, empty or nested are errors") {
  const auto error = [](const std::string& keys) {
    return SceneFile(plain_cube).error({"camera.fov.keys=" + keys});
  };
  CHECK_THAT(error("[[1, 30], [0, 40]]"), ContainsSubstring("keys[1][0]: put the keys in order"));
  CHECK_THAT(error("[]"), ContainsSubstring("needs \"keys\""));
  CHECK_THAT(error("[[0, 30], [1, 200]]"), ContainsSubstring("keys[1][1]: expected a number"));
  CHECK_THAT(error(R"([[0, {"keys": [[0, 1], [1, 2]]}]])"), ContainsSubstring("keys of its own"));
}

TEST_CASE("a turntable turns the objects about the centre of their bounds, but not the lights") {
  const std::string text = R"({
    "animation": {"frames": 99}, "check": {"frames": 98},
    "camera": {"position": [0, 0, 20]}, "lights": [{"position": [1, 2, 3]}],
    "objects": [{"mesh": "cube", "translate": [2, 0, 0]}, {"mesh": "cube", "translate": [8, 1, 0]}]})";
  const Scene scene = parse_scene(text, {.turntable = 4});
  REQUIRE(scene.frame_count() == 4);
  const std::vector<vec3> places{{8, 1, -20}, {5, 1, -23}, {2, 1, -20}, {5, 1, -17}};
  for (int i = 0; i < 4; ++i) {
    const Draw draw = scene.frame(i).draw(1);
    CHECK(vec3(draw.modelview[3]) == places[i]);
    CHECK(std::get<LightingModel>(draw.state->shading).lighting.lights->sources[0].position ==
          vec4(1, 2, -17, 1));
  }
}

TEST_CASE("an overlay is blended over everything in its rectangle, which may move") {
  const SceneFile file(flat_card);
  file.write_image(
      "logo.png", {1, 2}, [](int, int y) { return Rgba8(255, 0, 0, y == 0 ? 255 : 51); },
      PngChannels::rgba);
  const Scene scene = file.load(
      {"animation.frames=2", "objects.0.technique=unlit", "objects.0.material.diffuse=0,0,1",
       R"(textures.logo={"file": "logo.png", "mag_filter": "nearest"})",
       R"(overlays=[{"texture": "logo", "rect": [{"keys": [[0, 0], [1, 1]]}, 0.25, 0.25, 0.5]}])"});
  for (const int index : {0, 1}) {
    const Image image = picture(scene, index);
    const int left = 32 * index;
    CHECK(image.at(left, 16) == Rgba8(255, 0, 0, 255));
    CHECK(image.at(left + 15, 47) == Rgba8(51, 0, 204, 255));
    for (const ivec2 outside : {ivec2(left, 15), ivec2(left + 16, 16), ivec2(left, 48)}) {
      CHECK(image.at(outside.x, outside.y) == Rgba8(0, 0, 255, 255));
    }
  }
}

}  // namespace
}  // namespace rc::test
