// Several colour attachments, and their formats.
#include <limits>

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

  RenderPass pass_of(const std::vector<BufferFormat>& formats, ClearColor clear,
                     std::vector<Draw> draws) const {
    RenderPass pass{
        .size = {2 * side, side}, .samples = samples, .colors = {}, .draws = std::move(draws)};
    for (Draw& draw : pass.draws) draw.viewport = Rect{{0, 0}, ivec2(side)};
    for (const BufferFormat format : formats) {
      pass.colors.emplace_back(clear, raster::make_target(format, pass.size, samples));
      pass.colors.back().draw_buffer = static_cast<int>(pass.colors.size()) - 1;
    }
    return pass;
  }

  std::vector<dvec4> drawn(const RenderPass& pass, ivec2 pixel = {1, 2}) const {
    Frame frame{.size = ivec2(1), .passes = {pass}};
    frame.add_picture_pass();
    validate(frame);
    OneThread thread;
    raster::Renderer(simd, thread).run(frame);
    std::vector<dvec4> colors(pass.colors.size());
    for (std::size_t i = 0; i < colors.size(); ++i)
      pass.colors[i].buffer->contents->read({pixel, {1, 1}}, &colors[i]);
    return colors;
  }

  std::vector<dvec4> drawn(const std::vector<BufferFormat>& formats, Rgba8 clear,
                           std::vector<Draw> draws, ivec2 pixel = {1, 2}) const {
    return drawn(pass_of(formats, clear, std::move(draws)), pixel);
  }
};

PackedSample words_at(const raster::Buffer& buffer, ivec2 pixel = {1, 2}) {
  PackedSample words{};
  buffer.read({pixel, {1, 1}}, &words);
  return words;
}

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

TEST_CASE_METHOD(Attachments, "the kernels write and read small floats as pack_color() does") {
  using enum BufferFormat;
  using Floats = std::numeric_limits<float>;
  const std::vector formats{rgba16f, r11f_g11f_b10f, rg32f};
  for (const vec4& color :
       {vec4(1 + 0x3p-11F, -65520, 0x3p-25F, -0.1F), vec4(1e9F, 0x1.8p-15F, 64700, 65519),
        vec4(Floats::infinity(), -Floats::quiet_NaN(), -Floats::infinity(), 0x1.FFEp-15F)}) {
    const Blend constant{.src = BlendFactor::constant_color, .color = color};
    const Blend keep{.src = BlendFactor::zero, .dst = BlendFactor::one};
    const RenderPass pass = pass_of(formats, ClearColor(dvec4(Floats::infinity())),
                                    {square_draw(FixedFunction{}, {.blend = constant}),
                                     square_draw(FixedFunction{}, {.blend = keep})});
    drawn(pass);
    for (const ColorAttachment& attachment : pass.colors) {
      const BufferFormat format = format_of(attachment);
      CHECK(words_at(*attachment.buffer->contents) == pack_color(format, color));
    }
  }
}

TEST_CASE_METHOD(Attachments,
                 "a clear in a pass sets any value, in the chosen buffers and channels") {
  using enum BufferFormat;
  RenderPass pass = pass_of({rgba32i, rgba16f, rgba8_snorm, rgba8}, ClearColor(dvec4(1)), {});
  pass.clears = {{.color = ClearColor(dvec4(-2147483648.0, -0.5, 9, 70000)),
                  .scissor = Rect{{0, 0}, {3, 3}},
                  .color_mask = {true, true, false, true},
                  .draw_buffers = 0b0111}};
  const auto colors = drawn(pass);
  CHECK(colors[0] == dvec4(-2147483648.0, -1, 1, 70000));
  CHECK(vec3(colors[1].g, colors[1].b, 1 / colors[1].a) == vec3(-0.5, 1, 0));
  CHECK(colors[2] == dvec4(-1, -64.0 / 127, 1, 1));
  CHECK(colors[3] == dvec4(1));
  CHECK(drawn(pass, {3, 3})[0] == dvec4(1));
}

TEST_CASE_METHOD(Attachments, "each draw buffer has its own mask, blending, alpha and encoding") {
  using enum BufferFormat;
  const FragmentOps ops{.blend = Blend{BlendFactor::one, BlendFactor::dst_alpha},
                        .unblended = 0b0010,
                        .masked_channels = 0b0010};
  RenderPass pass = pass_of({rgba8, rgba8, rgba8, rgba8}, Rgba8(51, 51, 51, 0),
                            {square_draw(FixedFunction{vec4(0.4F)}, ops)});
  pass.colors[1].has_alpha = pass.colors[2].has_alpha = false;
  pass.colors[3].view = srgb8_alpha8;
  const auto colors = drawn(pass);
  CHECK(colors[0] == dvec4(102, 51, 102, 102) / 255.0);
  CHECK(colors[1].g == 102 / 255.0);
  CHECK(colors[2].g == 153 / 255.0);
  CHECK(colors[3] == dvec4(170, 170, 170, 102) / 255.0);
}

TEST_CASE_METHOD(Attachments,
                 "a logic op works on fixed point's bits, and floats and sRGB ignore it") {
  using enum BufferFormat;
  const Draw draw = square_draw(FixedFunction{{1, 0, 1, 0}}, {.logic_op = LogicOp::xor_});
  const auto colors = drawn({rgba16, rgba16f, srgb8_alpha8}, Rgba8(51), {draw, draw, draw});
  CHECK(is_within(1e-9, colors[0], {0.8, 0.2, 0.8, 0.2}));
  CHECK(colors[1] == dvec4(1, 0, 1, 0));
  CHECK(colors[2] == dvec4(1, 0, 1, 0));
}

TEST_CASE("a resolve averages colours in their view, and takes an integer's first sample") {
  using enum BufferFormat;
  const auto resolved = [](BufferFormat format, BufferFormat view, double last) {
    raster::Buffer samples(format, {5, 5}, 4);
    raster::Buffer means(format, {5, 5});
    const PackedSample words = pack_color(format, dvec4(last));
    samples.write({{1, 2}, {1, 1}}, &words, 3);
    means.resolve(samples, view);
    return words_at(means);
  };
  CHECK(resolved(rgba16f, rgba16f, -10) == pack_color(rgba16f, dvec4(-2.5)));
  CHECK(resolved(srgb8_alpha8, srgb8_alpha8, 1) == PackedSample{0x40898989});
  CHECK(resolved(srgb8_alpha8, rgba8, 1) == PackedSample{0x40404040});
  CHECK(resolved(rg32ui, rg32ui, 8) == PackedSample{});
}

TEST_CASE("a copy keeps every word of every sample, be it of all of a buffer or of a part") {
  const Rect area = GENERATE(Rect{{0, 0}, {100, 20}}, Rect{{1, 1}, {99, 18}});
  raster::Buffer from(BufferFormat::rg32ui, {100, 20}, 4);
  raster::Buffer to(BufferFormat::rg32ui, {100, 20}, 4);
  from.clear({5, 6});
  const PackedSample written{7, 8};
  from.write({{1, 2}, {1, 1}}, &written, 2);
  to.copy(from, area, area.origin);
  PackedSample third{};
  to.read({{1, 2}, {1, 1}}, &third, 2);
  CHECK(third == written);
  CHECK(words_at(to) == PackedSample{5, 6});
  CHECK(words_at(to, {99, 18}) == PackedSample{5, 6});
  CHECK(words_at(to, {0, 0}) == (area.origin.x == 0 ? PackedSample{5, 6} : PackedSample{}));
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
