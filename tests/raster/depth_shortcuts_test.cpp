#include <random>

#include "tests/raster/frames.h"

namespace rc::test {
namespace {

// Few planes, some of them level or past the depth range, so that many depths are equal.
MeshData layered_triangle(std::mt19937& dice) {
  constexpr std::array<vec3, 6> planes{{{0, 0, 0},
                                        {0, 0, 0.5F},
                                        {0.1F, 0, -0.5F},
                                        {0, 0.25F, 0},
                                        {0.125F, 0.125F, 0.5F},
                                        {0, 0, 1}}};
  constexpr std::array<std::array<vec2, 3>, 4> shapes{{{{{-1, -1}, {3, -1}, {-1, 3}}},
                                                       {{{1, 1}, {-3, 1}, {1, -3}}},
                                                       {{{-1, -1}, {1, -0.9F}, {0.9F, 1}}},
                                                       {{{-0.1F, 0}, {0, 0}, {0, 0.1F}}}}};
  const vec3 plane = planes[dice() % planes.size()];
  MeshData mesh{.indices = {0, 1, 2}};
  for (const vec2 corner : shapes[dice() % 6 % shapes.size()])
    mesh.positions.emplace_back(corner, glm::dot(plane, vec3(corner, 1)));
  return mesh;
}

FragmentOps layered_tests(std::mt19937& dice) {
  constexpr std::array usual{CompareFunc::less, CompareFunc::lequal};
  const CompareFunc func =
      dice() % 2 == 0 ? usual[dice() % 2] : static_cast<CompareFunc>(dice() % 8);
  FragmentOps ops{.depth = {func, dice() % 3 != 0}};
  const auto any_op = [&] { return static_cast<StencilOp>(dice() % 8); };
  if (dice() % 3 == 0) ops.stencil = StencilTest{.zfail = any_op(), .zpass = any_op()};
  if (dice() % 8 == 0) ops.stencil = StencilTest{CompareFunc::less};
  if (dice() % 4 == 0) ops.alpha_test = AlphaTest{CompareFunc::greater, 0.3F};
  ops.blend = Blend{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
  return ops;
}

}  // namespace

TEST_CASE("large triangles pass the tests that they would pass block by block") {
  // A stipple that keeps every fragment rules out each shortcut.
  PolygonStipple solid;
  solid.fill(~0U);
  const auto stipple = std::make_shared<const PolygonStipple>(solid);
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    std::mt19937 dice(seed);
    std::vector<Draw> draws(8);
    for (Draw& draw : draws) {
      const FixedFunction shading{.color = vec4(dice() % 2, dice() % 2, dice() % 2, 0.5F)};
      const FragmentOps ops = layered_tests(dice);
      draw = draw_of(layered_triangle(dice), shading, ops);
    }
    const auto picture = [&] {
      Frame frame = frame_of({200, 100}, draws);
      frame.passes.back().samples = seed % 3 == 0 ? 4 : 1;
      return rasterize(frame);
    };
    const Image direct = picture();
    for (Draw& draw : draws) draw.state.edit().polygons.stipple = stipple;
    REQUIRE(direct == picture());
  }
}

}  // namespace rc::test
