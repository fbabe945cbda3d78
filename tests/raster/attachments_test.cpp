// Several colour attachments, and their formats.
#include "raster/buffer.h"
#include "raster/renderer.h"
#include "tests/raster/frames.h"

namespace rc::test {
namespace {

// Draws into a target of each format at once, and returns what each has at a pixel. The pass's
// left half is one large primitive, or many small ones, and its right half is only cleared.
struct Attachments {
  std::string simd = GENERATE(from_range(raster::simd_targets()));
  int samples = GENERATE(1, 4);
  int side = GENERATE(4, 40);

  std::vector<dvec4> drawn(const std::vector<BufferFormat>& formats, Rgba8 clear,
                           std::vector<Draw> draws, ivec2 pixel = {1, 2}) const {
    RenderPass pass{
        .size = {2 * side, side}, .samples = samples, .colors = {}, .draws = std::move(draws)};
    for (Draw& draw : pass.draws) draw.viewport = Rect{{0, 0}, ivec2(side)};
    for (const BufferFormat format : formats)
      pass.colors.emplace_back(clear, raster::make_target(format, pass.size, samples));
    Frame frame{.size = ivec2(1), .passes = {pass}};
    frame.add_picture_pass();
    validate(frame);
    OneThread thread;
    raster::Renderer(simd, thread).run(frame);
    std::vector<dvec4> colors(formats.size());
    for (std::size_t i = 0; i < colors.size(); ++i)
      pass.colors[i].buffer->contents->read({pixel, {1, 1}}, &colors[i]);
    return colors;
  }
};

bool is_within(double tolerance, const dvec4& actual, const dvec4& expected) {
  return glm::all(glm::lessThanEqual(glm::abs(actual - expected), dvec4(tolerance)));
}

}  // namespace

TEST_CASE_METHOD(Attachments, "each attachment keeps a fragment in its own format") {
  using enum BufferFormat;
  const std::vector formats{rgba32f, rgba8, rgba16, srgb8_alpha8, r32f, r16ui};
  const dvec4 color(0.3, 0, 1, 0.6);
  Draw draw = square_draw(FixedFunction{color});
  const auto inside = drawn(formats, Rgba8(51), {draw});
  CHECK(is_within(2e-5, inside[0], color));
  CHECK(is_within(0.51 / 255, inside[1], color));
  CHECK(is_within(3e-5, inside[2], color));
  CHECK(pack_color(srgb8_alpha8, inside[3]) == PackedSample{0x99FF0095});
  CHECK(inside[4] == dvec4(inside[0].r, 0, 0, 1));
  CHECK(inside[5].r == 0);

  const auto outside = drawn(formats, {51, 102, 153, 204}, {draw}, {side, 0});
  for (const int i : {0, 1, 2}) CHECK(is_within(1e-7, outside[i], {0.2, 0.4, 0.6, 0.8}));
  CHECK(pack_color(srgb8_alpha8, outside[3]) == PackedSample{0xCCCBAA7C});
}

TEST_CASE_METHOD(Attachments,
                 "floats blend past 1, sRGB in linear light, and integers not at all") {
  using enum BufferFormat;
  Draw adding = square_draw(
      FixedFunction{{1, 0.2F, 0, 1}},
      {.blend = Blend{.dst = BlendFactor::one}, .color_mask = {true, true, true, false}});
  const auto sums = drawn({rgba8, rgba32f, rgba16, srgb8_alpha8, r32ui}, {0, 0, 51, 102},
                          {adding, adding, adding});
  CHECK(sums[0] == dvec4(255, 153, 51, 102) / 255.0);
  CHECK(is_within(1e-4, sums[1], {3, 0.6, 0.2, 0.4}));
  CHECK(is_within(1e-4, sums[2], {1, 0.6, 0.2, 0.4}));
  CHECK(is_within(6e-3, sums[3], {1, 0.6, 0.2, 0.4}));
  CHECK(sums[4].r == 0);
}

TEST_CASE_METHOD(Attachments, "every blend in floats is that of rgba8, to within its rounding") {
  Random random(side + samples);
  for (int i = 0; i < 60; ++i) {
    const auto factor = [&] { return static_cast<BlendFactor>(random.integer(0, 13)); };
    const auto equation = [&] { return static_cast<BlendEquation>(random.integer(0, 4)); };
    const Blend blend{static_cast<BlendFactor>(i % 15),
                      factor(),
                      factor(),
                      factor(),
                      equation(),
                      random.vector<4>(),
                      equation()};
    const Draw draw = square_draw(FixedFunction{random.vector<4>()}, {.blend = blend});
    const auto colors = drawn({BufferFormat::rgba8, BufferFormat::rgba16}, random.rgba8(), {draw});
    REQUIRE(is_within(0.55 / 255, colors[0], colors[1]));
  }
}

TEST_CASE("a frame is refused where a format cannot serve") {
  Frame frame = frame_of(ivec2(1), {});
  const auto floats = std::make_shared<Texels>(BufferFormat::r32f, ivec2(1));
  RenderPass& pass = frame.passes[0];
  pass.colors.emplace_back();
  CHECK_THROWS_WITH(validate(frame), ContainsSubstring("may go unstored"));
  pass.colors[1].buffer = floats;
  CHECK_NOTHROW(validate(frame));
  const Texture stencils{std::make_shared<Texels>(BufferFormat::stencil8, ivec2(1))};
  pass.draws = {square_draw(FixedFunction{.units = {{std::make_shared<Texture>(stencils)}}})};
  CHECK_THROWS_WITH(validate(frame), ContainsSubstring("must be of colours or depths"));
  pass.draws.clear();
  pass.colors.erase(pass.colors.begin());
  CHECK_THROWS_WITH(validate(frame), ContainsSubstring("picture must be in rgba8"));
}

}  // namespace rc::test
