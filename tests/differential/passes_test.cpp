#include "tests/differential/backends.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

// Each depends on the colour, depth and stencil that those before it left.
std::vector<Draw> interleaved_triangles(Random& random) {
  std::vector<Draw> draws;
  for (int i = 0; i < 12; ++i) {
    MeshData mesh{.indices = {0, 1, 2}};
    for (int corner = 0; corner < 3; ++corner) {
      mesh.positions.push_back(random.vector<3>(-1, 1) * vec3(2, 2, 1));
      mesh.colors.push_back(random.vector<4>());
    }
    FragmentOps& ops = draws.emplace_back(draw_of(FixedFunction{}, mesh)).state.edit().ops;
    ops.blend = Blend{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha};
    ops.stencil = {.func = CompareFunc::notequal, .ref = 2, .zpass = StencilOp::incr};
  }
  // And these meet exactly the depths that were stored.
  for (int i = 0; i < 3; ++i) {
    FragmentOps& ops = draws.emplace_back(draws[i]).state.edit().ops;
    ops.depth.func = CompareFunc::equal;
    ops.stencil.reset();
  }
  return draws;
}

Draw showing(TextureHandle texture) {
  return draw_of(
      FixedFunction{.units = {{.texture = std::move(texture), .env = TextureEnv::replace}}});
}

}  // namespace

TEST_CASE("two passes with a store and a load equal one") {
  ON_EACH_BACKEND;
  const int samples = GENERATE(1, 4);
  const int split = GENERATE(0, 5, 12);
  CAPTURE(samples, split);
  Random random(split);
  const std::vector<Draw> draws = interleaved_triangles(random);
  Frame whole = with_draws({.size = {91, 75}, .background = {0.2F, 0.4F, 0.6F, 0.8F}}, draws);
  whole.passes[0].samples = samples;

  RenderPass first = whole.passes[0];
  first.colors[0].buffer = make_buffer(BufferFormat::rgba8, first.size, samples);
  first.depth.buffer = make_buffer(BufferFormat::depth24, first.size, samples);
  first.stencil.buffer = make_buffer(BufferFormat::stencil8, first.size, samples);
  RenderPass second = first;
  second.colors[0].load = second.depth.load = second.stencil.load = LoadOp::load;
  first.draws.resize(split);
  second.draws.erase(second.draws.begin(), second.draws.begin() + split);
  // Between them comes a pass that would wipe out whatever was not really stored.
  RenderPass between{.size = first.size, .samples = samples, .draws = {plain(vec4(1), -1)}};
  between.colors[0].buffer = make_buffer(BufferFormat::rgba8, first.size, samples);
  Frame parts = whole;
  parts.passes = {first, between, second};

  const Image expected = checked_render(backend, whole);
  CHECK(expected != Image(whole.size, whole.clear_color()));
  CHECK(checked_render(backend, parts) == expected);
}

TEST_CASE("a pass starts from its clear values") {
  ON_EACH_BACKEND;
  Draw marked = plain({1, 0, 0, 1}, -0.6F);
  marked.state.edit().ops.stencil = {.func = CompareFunc::equal, .ref = 7};
  Frame frame = with_draws({.size = ivec2(3)}, {plain(vec4(1), -0.4F)});
  frame.passes[0].colors[0].clear_value = Rgba8(1, 2, 3, 4);
  frame.passes[0].depth.clear_value = 0.25;
  frame.passes[0].stencil.clear_value = 7;
  CHECK(checked_render(backend, frame).at(1, 1) == Rgba8(1, 2, 3, 4));
  frame.passes[0].draws = {marked};
  CHECK(checked_render(backend, frame).at(1, 1) == Rgba8(255, 0, 0, 255));
}

TEST_CASE("a clear keeps to its place among the draws, its scissor and its masks") {
  ON_EACH_BACKEND;
  Frame frame = with_draws({.size = {4, 2}}, {plain({0, 1, 0, 1}, -0.5F), plain(vec4(1))});
  frame.passes[0].clears = {{.draws_before = 1, .depth = 1, .scissor = Rect{{0, 0}, {1, 1}}},
                            {.draws_before = 2,
                             .color = Rgba8(200),
                             .scissor = Rect{{2, 1}, {9, 9}},
                             .color_mask = {true, false, false, false}}};
  const Image image = checked_render(backend, frame);
  CHECK(sketch(image) == "..##|#...|");
  CHECK(image.at(3, 0) == Rgba8(200, 255, 0, 255));
}

TEST_CASE("viewport and scissor count from the bottom left") {
  ON_EACH_BACKEND;
  Draw draw = plain(vec4(1));
  draw.viewport = Rect{{1, -1}, {3, 3}};
  CHECK(sketch(paint(backend, {draw}, {5, 3})) == ".....|.###.|.###.|");
  draw.scissor = Rect{{2, 1}, {9, 9}};
  CHECK(sketch(paint(backend, {draw}, {5, 3})) == ".....|..##.|.....|");
}

TEST_CASE("a depth buffer is a texture of the depth range's values, or of a comparison") {
  ON_EACH_BACKEND;
  const BufferFormat format = GENERATE(BufferFormat::depth24, BufferFormat::depth32f);
  RenderPass depth_only{.size = {2, 1}, .draws = {plain(vec4(1), 0.5F)}};
  depth_only.depth.buffer = make_buffer(format, depth_only.size);
  depth_only.draws[0].depth_range = {0.1, 0.5};
  depth_only.draws[0].scissor = Rect{{0, 0}, {1, 1}};
  const auto shown = [&](const Draw& draw) {
    return checked_render(backend, with_draws({.size = {2, 1}, .passes = {depth_only}}, {draw}));
  };
  const Image depths =
      shown(showing(texture_of(depth_only.depth.buffer, TextureFormat::luminance)));
  CHECK(is_near(depths.at(0, 0), {102, 102, 102, 255}));
  CHECK(depths.at(1, 0) == Rgba8(255));

  for (const CompareFunc func : {CompareFunc::lequal, CompareFunc::greater}) {
    const Sampler sampler{
        .min_filter = MinFilter::nearest, .mag_filter = MagFilter::nearest, .compare = func};
    Draw draw = showing(texture_of(depth_only.depth.buffer, TextureFormat::intensity, sampler));
    std::get<FixedFunction>(draw.state.edit().shading).units[0].matrix[3].z = 0.41F;
    CHECK(sketch(shown(draw)) == (func == CompareFunc::lequal ? ".#|" : "#.|"));
  }
}

TEST_CASE("what a pass drew is a texture, the right way up and fresh in each frame") {
  ON_EACH_BACKEND;
  RenderPass target{.size = ivec2(4), .draws = {plain({1, 0.2F, 0, 0.4F})}};
  target.colors[0].buffer = make_buffer(BufferFormat::rgba8, target.size);
  const auto shown = [&](ivec2 size, const TextureHandle& texture) {
    return checked_render(backend,
                          with_draws({.size = size, .passes = {target}}, {showing(texture)}));
  };
  const TextureHandle sharp = texture_of(target.colors[0].buffer, TextureFormat::rgba);
  target.draws[0].scissor = Rect{{0, 0}, {1, 3}};
  CHECK(sketch(shown(ivec2(4), sharp)) == "....|#...|#...|#...|");
  target.draws[0].scissor = Rect{{0, 3}, {4, 1}};
  CHECK(sketch(shown(ivec2(4), sharp)) == "####|....|....|....|");
  const TextureHandle mipmapped = texture_of(target.colors[0].buffer, TextureFormat::luminance, {});
  CHECK(is_near(shown(ivec2(1), mipmapped).at(0, 0), {64, 64, 64, 255}));
}

TEST_CASE("multisampling has the standard pattern") {
  ON_EACH_BACKEND;
  const auto coverage = [&](vec2 upper) {
    Draw draw = plain(vec4(1));
    draw.modelview[3] = vec4(2.0F * (upper - 1.0F), 0, 1);
    Frame frame = with_draws({.size = ivec2(1)}, {draw});
    frame.passes[0].samples = 4;
    return (checked_render(backend, frame).at(0, 0).r + 32) / 64;
  };
  for (int i = 0; i <= 4; ++i) {
    CHECK(coverage({0.25F * static_cast<float>(i), 1}) == i);
    CHECK(coverage({1, 0.25F * static_cast<float>(i)}) == i);
  }
  // The lowest sample is the third from the left.
  CHECK(coverage({0.5F, 0.25F}) == 0);
  CHECK(coverage({0.75F, 0.25F}) == 1);
}

TEST_CASE("a query counts the samples that pass") {
  ON_EACH_BACKEND;
  Draw cover = plain(vec4(1), -0.5F);
  cover.scissor = Rect{{0, 0}, {2, 3}};
  Draw counted = plain(vec4(1));
  counted.samples_passed = std::make_shared<std::atomic<std::uint64_t>>(0);
  paint(backend, {cover, counted});
  CHECK(*counted.samples_passed == 19);
}

TEST_CASE("anisotropy keeps the stripes that run along a pixel's footprint") {
  ON_EACH_BACKEND;
  Image stripes(ivec2(64), Rgba8(0, 0, 0, 255));
  for (std::size_t i = 0; i < stripes.pixels.size(); ++i) stripes.pixels[i].r = i / 4 % 2 * 255;
  const auto contrast = [&](int anisotropy) {
    const Image image = paint(
        backend, {showing(make_texture(stripes, TextureFormat::rgb, {.anisotropy = anisotropy}))},
        {64, 8});
    return image.at(21, 4).r - image.at(17, 4).r;
  };
  CHECK(contrast(1) == 0);
  CHECK(contrast(16) > 200);
}

// Mesa does neither.
TEST_CASE(
    "under multisampling, the scissor takes whole pixels, and the alpha test sees alpha one") {
  Draw draw = plain({1, 1, 1, 0});
  draw.scissor = Rect{{1, 1}, {1, 1}};
  draw.state.edit().ops.multisample.alpha_to_one = true;
  draw.state.edit().ops.alpha_test = AlphaTest{CompareFunc::greater, 0.5F};
  Frame frame = with_draws({.size = {3, 3}, .background = vec4(0)}, {draw});
  frame.passes[0].samples = 4;
  Image expected(frame.size, Rgba8(0));
  expected.at(1, 1) = Rgba8(255);
  CHECK(checked_render(backend_named("raster"), frame) == expected);
}

}  // namespace rc::test
