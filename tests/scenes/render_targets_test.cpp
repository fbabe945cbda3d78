#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

constexpr std::string_view two_screens = R"({
  "image": {"size": [32, 32]}, "animation": {"frames": 2},
  "camera": {"position": [0, 0, 5], "ortho": 2},
  "textures": {
    "outer": {"render": {"size": [32, 32], "objects": [1], "camera": {"ortho": true, "fill": 1}}},
    "inner": {"render": {"size": [32, 32], "objects": [2], "background": "#0000ff",
                         "camera": {"position": [9, 0, 5], "target": [9, 0, 0], "ortho": 2}}}},
  "objects": [
    {"mesh": "plane", "technique": "unlit", "material": {"base_map": "outer"}},
    {"mesh": "plane", "translate": [5, 0, 0], "passes": [{"units": [{"texture": "inner"}]}]},
    {"mesh": "plane", "translate": [{"keys": [[0, 8], [0.5, 10]]}, 1, 0],
     "passes": [{"color": "#ff0000"}]}]})";

TEST_CASE("a rendered texture is drawn in each frame, upright, and before those that show it") {
  const Scene scene = SceneFile(two_screens).load();
  CHECK(scene.frame(0).passes.size() == 3);
  CHECK(picture(scene, 0).at(8, 8) == Rgba8(255, 0, 0, 255));
  CHECK(picture(scene, 0).at(8, 24) == Rgba8(0, 0, 255, 255));
  CHECK(picture(scene, 1).at(8, 8) == Rgba8(0, 0, 255, 255));
  CHECK(picture(scene, 1).at(24, 8) == Rgba8(255, 0, 0, 255));
}

TEST_CASE("a render target's faults name it") {
  const SceneFile file(two_screens);
  const auto [change, message] = GENERATE(table<const char*, const char*>({
      {"textures.inner.render.objects=[1]",
       "textures.inner.render: needs itself, since objects[1]"},
      {"textures.inner.render.objects=[0]",
       "textures.outer.render: needs itself, since objects[0]"},
      {"textures.inner.render.objects=[3]", "textures.inner.render.objects[0]: 3 is out of range"},
      {"textures.inner.render.size=16385,1", "textures.inner.render.size[0]: expected a whole"},
      {"textures.inner.render.size=16384,16384",
       "textures.inner.render: brings the render targets"},
      {"textures.inner.render.camera.far=-1", "textures.inner.render.camera: near"},
      {"textures.inner.compare=less", "textures.inner.compare: is for a depth texture"},
      {"textures.inner.anisotropy=17", "textures.inner.anisotropy: expected a whole number from 1"},
  }));
  CHECK_THAT(file.error({change}), ContainsSubstring(message));
}

TEST_CASE("the limits of render targets count each pass of a technique") {
  std::string indices = "0";
  for (int i = 1; i < 1000; ++i) indices += ",0";
  const SceneFile file(R"({"textures": {"h": {"pattern": "checker", "size": [8, 8]}},
    "objects": [{"mesh": {"shape": "plane", "segments": [100, 100]}, "technique": "emboss-3pass",
                 "material": {"height_map": "h"}}], "overlays": [{"texture": "t"}]})");
  CHECK_THAT(
      file.error({"textures.t.render.objects=" + indices}),
      ContainsSubstring("textures.t.render: brings the render targets to 60000000 triangles"));
}

}  // namespace
}  // namespace rc::test
