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
  CHECK(rasterize(frame_of(image.size(), {square_draw(FixedFunction{.units = {unit}})})) == image);
}

TEST_CASE("a large texture's first levels are there when a later picture needs them") {
  Random random(3);
  Image image({2048, 1024});
  for (Rgba8& texel : image.pixels) texel = random.rgba8();
  const TextureUnit unit{.texture = make_texture(image)};
  const auto drawn_at = [&](ivec2 size) {
    return rasterize(frame_of(size, {square_draw(FixedFunction{.units = {unit}})}));
  };
  const Image half = shrink(image, image.size() / 2);
  CHECK(drawn_at(half.size()) == half);
  CHECK(drawn_at(image.size()) == image);
}

TEST_CASE("a texture drawn at a quarter of its size is its third mip level") {
  const auto filter = static_cast<MinFilter>(GENERATE(range(2, 6)));
  Random random(2);
  Image image({128, 64});
  for (Rgba8& texel : image.pixels) texel = random.rgba8();
  const TextureUnit unit{.texture =
                             make_texture(image, TextureFormat::rgba, {.min_filter = filter})};
  CHECK(rasterize(frame_of({32, 16}, {square_draw(FixedFunction{.units = {unit}})})) ==
        shrink(shrink(image, {64, 32}), {32, 16}));
}

TEST_CASE("a direction picks its cube face, and a negative q the opposite one") {
  const int face = GENERATE(range(0, 6));
  const float q = GENERATE(1.0F, 3.0F, -2.0F);
  std::vector<Image> faces(6);
  for (int i = 0; i < 6; ++i) faces[i] = Image({2, 2}, Rgba8(40 * i));
  TextureUnit unit{.texture = make_texture(faces, TextureFormat::rgba, Sampler{}),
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
  CHECK(rasterize(frame_of({9, 9}, {square_draw(FixedFunction{.units = {unit}})})) ==
        Image({9, 9}, grey));
}

TEST_CASE("a 3D texture is filtered between its slices") {
  Texels::Level slices;
  for (const int red : {0, 100, 200, 40})
    slices.push_back(std::make_shared<Image>(ivec2(2), Rgba8(red, 0, 0, 255)));
  const auto texels = std::make_shared<Texels>(std::vector(1, slices));
  const auto red_at = [&](float r, Wrap wrap) {
    TextureUnit unit{std::make_shared<Texture>(Texture{
        texels, {.min_filter = MinFilter::linear, .wrap_r = wrap}, TextureTarget::texture_3d})};
    unit.matrix[3][2] = r;
    return only_pixel({square_draw(FixedFunction{.units = {unit}})}).r;
  };
  CHECK(red_at(0.375F, Wrap::repeat) == 100);
  CHECK(red_at(0.5F, Wrap::repeat) == 150);
  CHECK(red_at(0, Wrap::repeat) == 20);
  CHECK(red_at(9, Wrap::clamp_to_edge) == 40);
  CHECK(red_at(1, Wrap::clamp_to_border) == 20);
}

TEST_CASE("a seamless cube map is continuous across every edge") {
  Random random(5);
  std::vector faces(6, Image(ivec2(3)));
  for (Image& face : faces) std::ranges::generate(face.pixels, [&] { return random.rgba8(); });
  TextureUnit unit{make_texture(faces, TextureFormat::rgba,
                                {.min_filter = MinFilter::linear, .seamless = true})};
  const auto look = [&](const vec3& direction) {
    unit.matrix = mat4(0);
    unit.matrix[3] = vec4(direction, 1);
    return only_fragment(square_draw(FixedFunction{.units = {unit}})).lookups[0].texel;
  };
  for (int edge = 0; edge < 24; ++edge) {
    const int axis = edge % 3;
    const int next = (axis + 1) % 3;
    vec3 on_edge = random.vector<3>(-1, 1);
    on_edge[axis] = (edge / 3 & 1) != 0 ? 1 : -1;
    on_edge[next] = (edge / 3 & 2) != 0 ? 1 : -1;
    const auto toward = [&](int major) { return on_edge + on_edge * mat3(1e-4F)[major]; };
    CHECK(glm::distance(look(toward(axis)), look(toward(next))) < 0.015);
  }
}

TEST_CASE("anisotropic filtering keeps stripes that run along a long footprint") {
  Image stripes(ivec2(32));
  for (std::size_t i = 0; i < stripes.pixels.size(); ++i) stripes.pixels[i] = Rgba8(i % 2 * 255);
  const auto contrast = [&](int anisotropy) {
    const TextureUnit unit{make_texture(stripes, TextureFormat::rgb, {.anisotropy = anisotropy})};
    const Image image = rasterize(frame_of({32, 4}, {square_draw(FixedFunction{.units = {unit}})}));
    return image.at(9, 1).r - image.at(8, 1).r;
  };
  CHECK(contrast(1) == 0);
  CHECK(contrast(8) == 255);
}

}  // namespace rc::test
