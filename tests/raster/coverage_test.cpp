#include <algorithm>

#include "tests/raster/frames.h"

namespace rc::test {
namespace {

// A ball whose vertices are moved in and out. Every ray from its centre meets it once.
MeshData lumpy_ball(int around, int up, Random& random) {
  MeshData mesh;
  const auto add = [&](double longitude, double latitude) {
    const dvec3 direction(sin_degrees(latitude) * cos_degrees(longitude), cos_degrees(latitude),
                          sin_degrees(latitude) * sin_degrees(longitude));
    mesh.positions.push_back(vec3(direction) * random.real(0.8F, 1.2F));
  };
  add(0, 0);
  add(0, 180);
  for (int row = 1; row < up; ++row) {
    for (int column = 0; column < around; ++column) add(360.0 * column / around, 180.0 * row / up);
  }
  const auto at = [&](int column, int row) -> std::uint32_t {
    return row == 0 ? 0 : row == up ? 1 : 2 + (row - 1) * around + column % around;
  };
  for (int row = 0; row < up; ++row) {
    for (int c = 0; c < around; ++c) {
      mesh.indices.insert(mesh.indices.end(), {at(c, row), at(c + 1, row), at(c + 1, row + 1),
                                               at(c, row), at(c + 1, row + 1), at(c, row + 1)});
    }
  }
  return mesh;
}

auto count_red(const Image& image, int red) {
  return std::ranges::count_if(image.pixels, [&](Rgba8 pixel) { return pixel.r == red; });
}

}  // namespace

TEST_CASE("a closed mesh around the eye covers each sample exactly once") {
  const int segments = GENERATE(3, 7, 40, 300);
  const int samples = GENERATE(1, 4);
  Random random(segments);
  for (int turn = 0; turn < 4; ++turn) {
    const MeshData ball = lumpy_ball(segments, segments, random);
    Draw draw = counting_draw(ball);
    const dvec3 axis = glm::normalize(dvec3(random.vector<3>(-1, 1)));
    draw.modelview = rotation(random.real(0, 360), axis);
    draw.projection = perspective(turn == 0 ? 5 : 140, 1.3, 0.001, 10);
    // Snapping may turn a sliver over. It then lies on two others, and counts against them.
    Draw turned = counting_draw(ball, BlendEquation::func_reverse_subtract);
    turned.modelview = draw.modelview;
    turned.projection = draw.projection;
    draw.state.edit().polygons.cull = Cull::front;
    turned.state.edit().polygons.cull = Cull::back;
    for (Draw* each : {&draw, &turned}) {  // by 40, so that one wrong sample shows in the mean
      std::get<FixedFunction>(each->state.edit().shading).color.r = 40 / 255.0F;
    }
    Frame frame = frame_of({211, 163}, {draw, turned});
    frame.passes[0].samples = samples;
    CHECK(count_red(rasterize(frame), 40) == 211 * 163);
  }
}

TEST_CASE("clusters that are out of view are skipped, and change no pixel") {
  Random random(4);
  Draw draw = counting_draw(lumpy_ball(60, 60, random));
  const auto clustered = variant_of(draw.primitives);
  add_clusters(*clustered);
  REQUIRE(clustered->clusters.size() == 113);
  for (int turn = 0; turn < 8; ++turn) {
    draw.modelview = rotation(random.real(0, 360), glm::normalize(dvec3(random.vector<3>(-1, 1))));
    draw.projection = perspective(random.real(20, 120), 1, 0.01, 10);
    Draw other = draw;
    other.primitives = clustered;
    CHECK(rasterize(frame_of(ivec2(64), {other})) == rasterize(frame_of(ivec2(64), {draw})));
  }
}

TEST_CASE("the halves that a clip plane cuts cover each pixel exactly once") {
  Random random(1);
  Draw draw = counting_draw(lumpy_ball(9, 9, random));
  draw.projection = perspective(100, 1, 0.01, 10);
  Draw other = draw;
  draw.state.edit().clip_planes = {{0.3F, 1, 0.1F, 0.05F}};
  other.state.edit().clip_planes = {-draw.state->clip_planes[0]};
  CHECK(count_red(rasterize(frame_of({150, 150}, {draw})), 1) < 20000);
  CHECK(count_red(rasterize(frame_of({150, 150}, {draw, other})), 1) == 150 * 150);
}

TEST_CASE("a pixel centre on a left or bottom edge is inside, and on a right or top edge is not") {
  Draw draw = counting_draw(square());
  draw.modelview[0][0] = draw.modelview[1][1] = 0.25F;  // edges through pixels 1 and 2
  const Image image = rasterize(frame_of({4, 4}, {draw}));
  CHECK(count_red(image, 1) == 1);
  CHECK(image.at(1, 2).r == 1);
}

TEST_CASE("edges stay exact across the widest picture") {
  const ivec2 size = GENERATE(ivec2(15360, 3), ivec2(3, 15360));
  Draw draw = counting_draw(square());
  draw.modelview = rotation(10, {0, 0, 1}) * dmat4(glm::dmat3(1000));
  draw.state.edit().shading = FixedFunction{.color = {100 / 255.0F, 0, 0, 0}};
  CHECK(count_red(rasterize(frame_of(size, {draw}, 2)), 100) == 3 * 15360);
}

TEST_CASE("more clipped triangles than there was room for are all drawn") {
  MeshData mesh{.positions = {{-50, -1, 0}, {50, -1, 0}, {0, 90, 0}}};
  for (int i = 0; i < 3 * 60000; ++i) mesh.indices.push_back(i % 3);
  const Draw count = draw_of(mesh, FixedFunction{.color = {0, 0, 0, 1}},
                             {.stencil = StencilTest{.zpass = StencilOp::incr_wrap}});
  const Draw reveal =
      square_draw(FixedFunction{}, {.stencil = StencilTest{CompareFunc::equal, 60000 % 256}});
  CHECK(only_pixel({count, reveal}) == Rgba8(255));
}

TEST_CASE("supersampling is the rounded mean of a larger picture") {
  const int grid = GENERATE(2, 3, 4);
  Random random(grid);
  MeshData mesh;
  for (std::uint32_t i = 0; i < 30; ++i) {
    mesh.positions.push_back(random.vector<3>(-1, 1));
    mesh.colors.push_back(random.vector<4>());
    mesh.indices.push_back(i);
  }
  const ivec2 size(101, 53);
  CHECK(rasterize(frame_of(size, {draw_of(mesh)}, grid)) ==
        shrink(rasterize(frame_of(size * grid, {draw_of(mesh)})), size));
}

TEST_CASE("colours in bytes reach the picture as they are") {
  constexpr int count = 300;  // past a batch, and no multiple of a vector
  Random random(5);
  MeshData points{.topology = Topology::points};
  std::vector<Rgba8> bytes;
  for (int i = 0; i < count; ++i) {
    points.positions.emplace_back((2 * i + 1.0F) / count - 1, 0, 0);
    bytes.insert(bytes.end(), {random.rgba8(), Rgba8(0)});
  }
  Draw draw = draw_of(points, FixedFunction{});
  const auto variant = variant_of(draw.primitives);
  variant->attributes[attribute::color] = {bytes.data(), 2};
  draw.primitives = variant;
  const Image picture = rasterize(frame_of({count, 1}, {draw}));
  for (int i = 0; i < count; ++i) {
    REQUIRE(picture.at(i, 0) == bytes[2 * i]);
    REQUIRE(to_rgba8(variant->attributes[attribute::color][i]) == bytes[2 * i]);
  }
}

}  // namespace rc::test
