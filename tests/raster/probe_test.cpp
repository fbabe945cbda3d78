#include "tests/raster/frames.h"

namespace rc::test {

TEST_CASE("a pixel's history has each fragment's texels, tests and blend") {
  const TextureUnit unit{.texture = solid_texture({200, 100, 0, 255})};
  const Draw textured = square_draw(FixedFunction{.color = {0.5F, 1, 1, 1}, .units = {unit}});
  Draw behind = square_draw(FixedFunction{});
  behind.modelview[3][2] = 0.5F;
  const Draw cut_out =
      square_draw(FixedFunction{}, {.alpha_test = AlphaTest{CompareFunc::less, 0.2F}});
  const Draw added = square_draw(FixedFunction{.color = {0, 0, 0.2F, 0}},
                                 {.stencil = StencilTest{.ref = 7, .zpass = StencilOp::replace},
                                  .blend = Blend{.dst = BlendFactor::one}});
  const Frame frame = frame_of({200, 100}, {textured, behind, cut_out, added});

  const raster::PixelHistory history = raster::explain(frame, {149, 74});
  const auto& fragments = history.samples.at(0).fragments;
  REQUIRE(fragments.size() == 4);
  const raster::LookupRecord& lookup = fragments[0].lookups.at(0);
  CHECK(lookup.coordinates.s == Approx(149.5 / 200));
  CHECK(lookup.coordinates.t == Approx(1 - 74.5 / 100));
  CHECK(to_rgba8(lookup.texel) == Rgba8(200, 100, 0, 255));
  CHECK(to_rgba8(lookup.result.value()) == Rgba8(100, 100, 0, 255));

  CHECK(fragments[1].tests.at(0).name == "depth");
  CHECK(fragments[1].tests.at(0).incoming == Approx(0.75));
  CHECK(fragments[1].tests.at(0).reference == Approx(0.5));
  CHECK_FALSE(fragments[1].passed);
  CHECK(fragments[2].tests.size() == 1);
  CHECK(fragments[2].tests.at(0).name == "alpha_test");
  CHECK_FALSE(fragments[2].passed);

  CHECK(fragments[3].stencil_after == 7);
  CHECK(fragments[3].color_before == Rgba8(100, 100, 0, 255));
  CHECK(fragments[3].color_after == Rgba8(100, 100, 51, 255));
  CHECK(history.color == rasterize(frame).at(149, 74));
}

}  // namespace rc::test
