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

TEST_CASE("a point whose keys take its attenuation below zero fills the picture") {
  const Image image = SceneFile(flat_card).draw(
      one_point + Overrides{R"(objects.0.passes.0={"point_attenuation": {"keys": [
        [0, [-1, 0, 0]], [1, [1, 0, 0]]]}})"});
  CHECK(drawn_pixels(image) == image.width * image.height);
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

}  // namespace
}  // namespace rc::test
