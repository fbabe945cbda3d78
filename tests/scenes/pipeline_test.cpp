// The keys of the classic pipeline, from the scene to the pixels.
#include "tests/scenes/fixture.h"

namespace rc::test {
namespace {

constexpr Rgba8 opaque_black(0, 0, 0, 255);
constexpr Rgba8 opaque_white(255);

int drawn_pixels(const Image& image) {
  return count_pixels(image, [](Rgba8 pixel) { return pixel != opaque_black; });
}

// Along the centres of row 15, from the left side of column 16 to that of column 48.
const Overrides level_line{R"(objects.0.mesh={"primitive": "lines",
                              "positions": [[-0.5, 0.515625, 0], [0.5, 0.515625, 0]]})"};
const Overrides one_point{R"(objects.0.mesh={"primitive": "points", "positions": [[0, 0, 0]]})"};

TEST_CASE("like objects share one state, and unlike ones do not") {
  const Frame frame = SceneFile(R"({"objects": [
      {"mesh": "cube"}, {"mesh": "cube", "material": {"shininess": 3}},
      {"mesh": "torus", "translate": [1, 0, 0]}]})")
                          .load()
                          .frame(0);
  CHECK(frame.draw(0).state.get() == frame.draw(2).state.get());
  CHECK(frame.draw(0).state.get() != frame.draw(1).state.get());
}

TEST_CASE("widths and sizes are in pixels of the picture, whatever the samples") {
  const SceneFile file(flat_card);
  const std::string samples = GENERATE("image.samples=1", "image.samples=9", "image.msaa=4");
  CAPTURE(samples);
  const glm::ivec4 line =
      drawn_box(file.draw(level_line + Overrides{samples, "objects.0.line_width=3"}));
  CHECK(ivec2(line.y, line.w) == ivec2(14, 17));
  const Image point = file.draw(one_point + Overrides{samples, "objects.0.point_size=6"});
  CHECK(drawn_box(point) == glm::ivec4(29, 29, 35, 35));
  CHECK(point.at(31, 31) == opaque_white);  // it has no normals to be lit by
}

TEST_CASE("a pass stipples lines, draws wireframes and shrinks distant points") {
  const SceneFile file(flat_card);
  const auto stippled = [&](const std::string& stipple) {
    return file.draw(level_line + Overrides{"objects.0.passes.0.line_stipple=" + stipple});
  };
  CHECK(drawn_pixels(stippled("1,15")) == 8);
  CHECK(stippled(R"([2, "0x0F0F"])") == stippled("1,255"));

  const Image wire = file.draw({"objects.0.scale=0.51", "objects.0.passes.0.polygon_mode=line"});
  CHECK(wire.at(15, 30) == opaque_white);
  CHECK(wire.at(20, 30) == opaque_black);

  const Image far = file.draw(
      one_point +
      Overrides{R"(objects.0.passes.0={"point_size": 20, "point_attenuation": [0, 0, 1]})"});
  CHECK(drawn_pixels(far) == 4 * 4);
}

TEST_CASE("a sprite shows its picture upright") {
  const SceneFile file(flat_card);
  file.write_image("top.png", {2, 2}, [](int x, int y) { return Rgba8(255 * x, 255 * y, 9, 255); });
  const Image image = file.draw(
      one_point +
      Overrides{
          R"(textures.t={"file": "top.png", "mag_filter": "nearest"})",
          R"(objects.0.passes.0={"point_size": 16, "units": [{"texture": "t", "point_sprite": true}]})"});
  CHECK(image.at(36, 26) == Rgba8(255, 0, 9, 255));
  CHECK(image.at(26, 36) == Rgba8(0, 255, 9, 255));
}

TEST_CASE("a unit takes the second UV set, or a map of the material") {
  const SceneFile file(R"({
    "image": {"size": [8, 8]}, "textures": {"t": {"file": "two.png", "mag_filter": "nearest"}},
    "objects": [{"mesh": {"positions": [[-1,-1,0], [1,-1,0], [0,1,0]],
                          "uvs": [[0.2,0], [0.2,0], [0.2,0]], "uvs2": [[0.7,0], [0.7,0], [0.7,0]]},
                 "material": {"base_map": "t"}, "passes": [{"units": [{"map": "base_map"}]}]}]})");
  file.write_image("two.png", {2, 1}, [](int x, int) { return Rgba8(100 + 100 * x); });
  CHECK(file.load().warnings().empty());
  CHECK(file.draw().at(4, 4).r == 100);
  CHECK(file.draw({"objects.0.passes.0.units.0.uv_set=1"}).at(4, 4).r == 200);
  CHECK_THAT(file.error({"objects.0.passes.0.units.0.uv_set=1", "objects.0.mesh=cube"}),
             ContainsSubstring("no second UV set"));
  CHECK_THAT(file.load({"objects.0.material=null"}).warnings().at(0),
             ContainsSubstring("takes the base_map, but the material has none"));
}

TEST_CASE("an object's matrix may be projective, and up stands it upright") {
  const SceneFile file(flat_card);
  CHECK(drawn_box(file.draw({"objects.0.matrix=[[1,0,0,1],[0,1,0,0],[0,0,1,0],[0,0,0,4]]"})) ==
        glm::ivec4(32, 24, 48, 40));
  const Draw stood = file.first_draw({"objects.0.up=z", "objects.0.scale=1,2,1"});
  CHECK(stood.modelview * vec4(0, 0, 1, 0) == vec4(0, 2, 0, 0));
  CHECK_THAT(file.error({"objects.0.matrix=[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]",
                         "objects.0.scale=2"}),
             ContainsSubstring(R"(has both "scale" and "matrix")"));
}

TEST_CASE("fog blends every technique's result toward its colour") {
  const std::string technique(GENERATE(from_range(technique_names())));
  CAPTURE(technique);
  const SceneFile file(flat_card);
  const Overrides lit{"objects.0.technique=" + technique, "objects.0.material.height_map=h",
                      R"(textures.h={"pattern": "checker", "size": [8, 8]})",
                      "lights.0.position=1,2,3", "lights.1.position=-2,0,1"};
  const vec3 clear = file.draw(lit).at(20, 20);
  const Image foggy = file.draw(
      lit + Overrides{R"(fog={"mode": "linear", "start": 4, "end": 8, "color": [0, 0, 1]})"});
  CHECK(gap(vec3(foggy.at(20, 20)), 0.75F * clear + vec3(0, 0, 63.75)) <= 1.5);
}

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

TEST_CASE("an option is short for a scene value, and an outline has the scene's hash") {
  const SceneFile file(plain_cube);
  const SceneRequest request{.input = file.path() / "scene.json",
                             .edges = true,
                             .msaa = 4,
                             .view = glm::dvec2(30, 20),
                             .up = "z",
                             .background = "transparent",
                             .fps = 24};
  const Scene by_values =
      file.load({"objects.0.edges=true", "image.msaa=4", "camera.azimuth=30", "camera.elevation=20",
                 "objects.0.up=z", "image.background=#00000000", "animation.fps=24"});
  CHECK(file.load_with(request).hash() == by_values.hash());
  CHECK(by_values.fps() == 24);
  file.write("scene.json", file.text);
  CHECK(outline_scene(request).hash == by_values.hash());
  CHECK(outline_scene(request).frame_count == 1);
  for (const char* red : {"#ff0000", "FF0000", "1,0,0"}) {
    CHECK(file.load_with({.background = red}).frame(0).background == vec4(1, 0, 0, 1));
  }
}

}  // namespace
}  // namespace rc::test
