#include <algorithm>
#include <array>

#include "tests/differential/backends.h"

namespace rc::test {
namespace {

constexpr ivec2 canvas{6, 4};

// The points are in pixels, from the bottom left.
Draw drawing(Topology topology, const std::vector<vec2>& points) {
  MeshData mesh{.topology = topology};
  for (const vec2& point : points)
    mesh.positions.emplace_back(2.0F * point / vec2(canvas) - 1.0F, 0);
  if (topology == Topology::triangles) {
    mesh.indices = {0, 1, 2, 0, 2, 3};
    mesh.edge_flags = {0b011, 0b110};
  }
  return draw_of(FixedFunction{}, mesh);
}

}  // namespace

TEST_CASE("a line leaves out its last pixel, and has a width and a stipple") {
  ON_EACH_BACKEND;
  Draw line = drawing(Topology::lines, {{0.5F, 1.5F}, {5.5F, 1.5F}});
  CHECK(sketch(paint(backend, {line}, canvas)) == "......|......|#####.|......|");
  line.state.edit().lines.width = 3;
  CHECK(sketch(paint(backend, {line}, canvas)) == "......|#####.|#####.|#####.|");
  line.state.edit().lines = {.stipple = LineStipple{2, 0b101}};
  CHECK(sketch(paint(backend, {line}, canvas)) == "......|......|##..#.|......|");
}

TEST_CASE("a point has a size, which can fall with distance") {
  ON_EACH_BACKEND;
  Draw point = drawing(Topology::points, {{2, 2}});
  point.state.edit().points.size = 4;
  CHECK(sketch(paint(backend, {point}, canvas)) == "####..|####..|####..|####..|");
  point.modelview[3].z = -100;
  point.projection[2].z = 0;
  point.state.edit().points.attenuation = {0, 0, 0.0004F};
  CHECK(sketch(paint(backend, {point}, canvas)) == "......|.##...|.##...|......|");
}

TEST_CASE("a sprite's t runs down it") {
  ON_EACH_BACKEND;
  Image corner(ivec2(2), Rgba8(0));
  corner.at(0, 1) = Rgba8(255);  // at s = t = 0
  Draw point = drawing(Topology::points, {{3, 2}});
  point.state.edit().points = {.size = 4, .sprite = true};
  point.state.edit().shading =
      FixedFunction{.units = {{.texture = make_texture(corner, TextureFormat::rgb,
                                                       {MinFilter::nearest, MagFilter::nearest}),
                               .point_sprite = true}}};
  CHECK(sketch(paint(backend, {point}, canvas)) == ".##...|.##...|......|......|");
}

TEST_CASE("polygon modes show a polygon's own edges and corners, and no diagonal") {
  ON_EACH_BACKEND;
  Draw box = drawing(Topology::triangles, {{0.5F, 0.5F}, {4.5F, 0.5F}, {4.5F, 3.5F}, {0.5F, 3.5F}});
  box.state.edit().polygons.mode = {PolygonMode::line, PolygonMode::point};
  CHECK(sketch(paint(backend, {box}, canvas)) == "#####.|#...#.|#...#.|#####.|");
  box.state.edit().polygons.front_face = FrontFace::cw;
  CHECK(sketch(paint(backend, {box}, canvas)) == "#...#.|......|......|#...#.|");
}

TEST_CASE("a clipped polygon keeps its face when the cut passes by a corner") {
  ON_EACH_BACKEND;
  std::vector<vec2> corners{{0.5F, 0.5F}, {4.5F, 0.5F}, {4.5F, 3.5F}};
  std::rotate(corners.begin(), corners.begin() + GENERATE(0, 1, 2), corners.end());
  MeshData mesh{.indices = {0, 1, 2}};
  for (const vec2& corner : corners) mesh.positions.emplace_back(corner / vec2(3, 2) - 1.0F, 0);
  Draw draw = draw_of(FixedFunction{}, mesh);
  DrawState& state = draw.state.edit();
  state.polygons.mode.fill(PolygonMode::point);
  // The top corner is cut off, and leaves two that snap to one place.
  state.clip_planes = {{0, -1, 0, 0.74999F}};
  state.polygons.cull = Cull::back;
  CHECK(sketch(paint(backend, {draw}, canvas)).ends_with("|#...#.|"));
  draw.state.edit().polygons.cull = Cull::front;
  CHECK(sketch(paint(backend, {draw}, canvas)).ends_with("|......|"));
}

TEST_CASE("a polygon's stipple starts at the bottom left") {
  ON_EACH_BACKEND;
  Draw draw = plain(vec4(1));
  draw.state.edit().polygons.stipple =
      std::make_shared<const PolygonStipple>(PolygonStipple{0b1101, 0b10});
  CHECK(sketch(paint(backend, {draw}, canvas)) == "......|......|.#....|#.##..|");
}

TEST_CASE("an attribute may be one value, or lack components") {
  ON_EACH_BACKEND;
  static constexpr std::array<float, 3> values{0.2F, 0.4F, 0.6F};
  Draw draw = plain(vec4(1));
  const auto variant = variant_of(draw.primitives);
  variant->attributes[attribute::color] = {values.data(), 0, 2};
  variant->attributes[attribute::secondary_color] = {values.data(), 0, 3};
  draw.primitives = variant;
  CHECK(is_near(centre(backend, {draw}), {102, 204, 153, 255}));
}

TEST_CASE("a logic operation takes the place of blending") {
  ON_EACH_BACKEND;
  Draw draw = plain(vec4(0.2F));
  draw.state.edit().ops.logic_op = LogicOp::xor_;
  draw.state.edit().ops.blend = Blend{BlendFactor::zero};
  CHECK(centre(backend, {plain(vec4(1)), draw}) == Rgba8(0xCC));
}

TEST_CASE("a multisampled line is a rectangle of its exact width and length") {
  ON_EACH_BACKEND;
  Draw line = drawing(Topology::lines, {{1, 2}, {4.5F, 2}});
  line.state.edit().lines.width = 3.5F;
  Frame frame = with_draws({.size = canvas}, {line});
  frame.passes[0].samples = 4;
  const Image image = checked_render(backend, frame);
  const auto covered = [&](int x, int y) { return (image.at(x, y).r + 32) / 64; };
  CHECK(std::array{covered(0, 1), covered(1, 1), covered(4, 1), covered(2, 0), covered(2, 3)} ==
        std::array{0, 4, 2, 3, 3});
}

TEST_CASE("a line that leaves the picture on the right covers the last column") {
  ON_EACH_BACKEND;
  const Draw line = drawing(Topology::lines, {{0.5F, 1.5F}, {9, 1.5F}});
  CHECK(sketch(paint(backend, {line}, canvas)) == "......|......|######|......|");
}

TEST_CASE("a corner under flat shading has its polygon's colour, and its own coordinates") {
  ON_EACH_BACKEND;
  Image halves(ivec2(2, 1), Rgba8(255));
  halves.at(1, 0) = Rgba8(0);
  const Sampler nearest{MinFilter::nearest, MagFilter::nearest};
  Draw draw = draw_of(
      FixedFunction{.shade_model = ShadeModel::flat,
                    .units = {{.texture = make_texture(halves, TextureFormat::rgb, nearest)}}},
      {.positions = {{-0.75F, -0.75F, 0}, {0.75F, -0.75F, 0}, {0, 0.75F, 0}},
       .uvs = {{0.4F, 0}, {0.4F, 0}, {0.9F, 0}},
       .colors = {vec4(0), vec4(0), vec4(1)},
       .indices = {0, 1, 2}});
  draw.state.edit().polygons.mode.fill(PolygonMode::point);
  draw.state.edit().points.size = 2;
  CHECK(sketch(paint(backend, {draw}, ivec2(8))).ends_with("|........|##....##|##....##|"));
}

}  // namespace rc::test
