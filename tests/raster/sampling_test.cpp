#include "tests/raster/frames.h"

namespace rc::test {
namespace {

// The red that a row of texels 40, 80, 120, 160 gives at s, with a border of 240.
int red_at(float s, Wrap wrap, MagFilter filter) {
  Image row({4, 1});
  for (int x = 0; x < 4; ++x) row.at(x, 0) = Rgba8(40 * (x + 1));
  const Sampler sampler{
      .mag_filter = filter, .wrap = {wrap, Wrap::repeat}, .border = vec4(240 / 255.0F)};
  TextureUnit unit{.texture = make_texture(row, TextureFormat::rgba, sampler), .matrix = mat4(0)};
  unit.matrix[3] = vec4(s, 0.5F, 0, 1);
  return only_pixel({square_draw(FixedFunction{.units = {unit}})}).r;
}

}  // namespace

TEST_CASE("each wrap mode gives its texels at and past the edge") {
  const auto [wrap, at_edge, outside, nearest_outside] = GENERATE(table<Wrap, int, int, int>({
      {Wrap::repeat, 100, 80, 80},
      {Wrap::mirrored_repeat, 160, 120, 120},
      {Wrap::clamp, 200, 200, 160},
      {Wrap::clamp_to_edge, 160, 160, 160},
      {Wrap::clamp_to_border, 200, 240, 240},
  }));
  const std::string_view name = name_of(wrap);
  CAPTURE(name);
  CHECK(red_at(0.25F, wrap, MagFilter::linear) == 60);
  CHECK(red_at(1, wrap, MagFilter::linear) == at_edge);
  CHECK(red_at(1.375F, wrap, MagFilter::linear) == outside);
  CHECK(red_at(1.375F, wrap, MagFilter::nearest) == nearest_outside);
}

TEST_CASE("a texture drawn texel for pixel is unchanged") {
  const auto filter = static_cast<MinFilter>(GENERATE(range(0, 6)));
  Random random(2);
  Image image({67, 65});
  for (Rgba8& texel : image.pixels) texel = random.rgba8();
  const TextureUnit unit{.texture =
                             make_texture(image, TextureFormat::rgba, {.min_filter = filter})};
  CHECK(rasterize({.size = image.size(), .draws = {square_draw(FixedFunction{.units = {unit}})}}) ==
        image);
}

TEST_CASE("a texture drawn at a quarter of its size is its third mip level") {
  const auto filter = static_cast<MinFilter>(GENERATE(range(2, 6)));
  Random random(2);
  Image image({128, 64});
  for (Rgba8& texel : image.pixels) texel = random.rgba8();
  const TextureUnit unit{.texture =
                             make_texture(image, TextureFormat::rgba, {.min_filter = filter})};
  CHECK(rasterize({.size = {32, 16}, .draws = {square_draw(FixedFunction{.units = {unit}})}}) ==
        shrink(shrink(image, {64, 32}), {32, 16}));
}

TEST_CASE("a direction picks its cube face, and a negative q the opposite one") {
  const int face = GENERATE(range(0, 6));
  const float q = GENERATE(1.0F, 3.0F, -2.0F);
  std::vector<Image> faces(6);
  for (int i = 0; i < 6; ++i) faces[i] = Image({2, 2}, Rgba8(40 * i));
  TextureUnit unit{.texture = std::make_shared<Texture>(faces, TextureFormat::rgba, Sampler{}),
                   .matrix = mat4(0)};
  unit.matrix[3] = vec4(0.2F, -0.3F, 0.1F, q);
  unit.matrix[3][face / 2] = face % 2 == 0 ? 1 : -1;
  CHECK(only_pixel({square_draw(FixedFunction{.units = {unit}})}).r ==
        40 * (q > 0 ? face : face ^ 1));
}

TEST_CASE("coordinates that overflow or divide by zero still read inside the texture") {
  const auto wrap = static_cast<Wrap>(GENERATE(range(0, 5)));
  const float scale = GENERATE(0.0F, 3e38F, -3e38F);
  const Rgba8 grey(90);
  const Sampler sampler{.wrap = {wrap, wrap}, .border = from_rgba8(grey)};
  TextureUnit unit{.texture = make_texture(Image({5, 3}, grey), TextureFormat::rgba, sampler),
                   .matrix = mat4(scale)};
  unit.matrix[3] = vec4(scale, scale, 0, 0);
  CHECK(rasterize({.size = {9, 9}, .draws = {square_draw(FixedFunction{.units = {unit}})}}) ==
        Image({9, 9}, grey));
}

}  // namespace rc::test
