#include "tests/gl_backend/fixture.h"

namespace rc::test {
namespace {

Rgba8 textured(Backend& backend, std::vector<TextureUnit> units, const vec4& color = vec4(1)) {
  return centre(backend, {draw_of(FixedFunction{.color = color, .units = std::move(units)})});
}

// Red grows with s, and green with t.
TextureHandle coordinate_ramp(Wrap wrap = Wrap::repeat) {
  Image image(ivec2(256));
  for (int y = 0; y < 256; ++y) {
    for (int x = 0; x < 256; ++x) image.at(x, 255 - y) = Rgba8(x, y, 0, 255);
  }
  return make_texture(image, TextureFormat::rgba,
                      {MinFilter::nearest, MagFilter::nearest, {wrap, wrap}, {0, 0, 1, 1}});
}

}  // namespace

TEST_CASE("each texture format has its own meaning under replace") {
  Backend& backend = backend_on(EACH_PLATFORM);
  const auto replaced = [&](TextureFormat format) {
    return textured(backend,
                    {{.texture = solid({10, 20, 30, 40}, format), .env = TextureEnv::replace}},
                    vec4(0.8F));
  };
  CHECK(replaced(TextureFormat::rgba) == Rgba8(10, 20, 30, 40));
  CHECK(replaced(TextureFormat::rgb) == Rgba8(10, 20, 30, 204));
  CHECK(replaced(TextureFormat::luminance) == Rgba8(10, 10, 10, 204));
  CHECK(replaced(TextureFormat::luminance_alpha) == Rgba8(10, 10, 10, 40));
  CHECK(replaced(TextureFormat::alpha) == Rgba8(204, 204, 204, 40));
  CHECK(replaced(TextureFormat::intensity) == Rgba8(10));
}

TEST_CASE("the eighth unit combines a crossbar source and a constant") {
  std::vector<TextureUnit> units(8, {.texture = solid(Rgba8(0))});
  units[3].texture = solid({51, 102, 0, 204});
  units[7].env = TextureEnv::combine;
  units[7].color = vec4(0.1F);
  units[7].rgb = {.combine = CombineFunc::subtract,
                  .sources = {CombineSource::texture3, CombineSource::constant},
                  .scale = 2};
  units[7].alpha.combine = CombineFunc::replace;
  units[7].alpha.sources[0] = CombineSource::texture3;
  units[7].alpha.operands[0] = CombineOperand::one_minus_src_alpha;
  CHECK(is_near(textured(backend_on(EACH_PLATFORM), units), {51, 153, 0, 51}));
}

TEST_CASE("wrap modes act on the second set of coordinates") {
  Backend& backend = backend_on(EACH_PLATFORM);
  const auto wrapped = [&](Wrap wrap) {
    MeshData mesh = quad();
    mesh.uvs2.assign(4, {1.25F, 0.5F});
    return centre(backend, {draw_of(FixedFunction{.units = {{coordinate_ramp(wrap), 1}}}, mesh)});
  };
  CHECK(is_near(wrapped(Wrap::repeat), {64, 128, 0, 255}));
  CHECK(is_near(wrapped(Wrap::mirrored_repeat), {192, 128, 0, 255}));
  CHECK(is_near(wrapped(Wrap::clamp), {255, 128, 0, 255}));
  CHECK(is_near(wrapped(Wrap::clamp_to_edge), {255, 128, 0, 255}));
  CHECK(is_near(wrapped(Wrap::clamp_to_border), {0, 0, 255, 255}));
}

TEST_CASE("generated coordinates use their own space, then the matrix and q") {
  Backend& backend = backend_on(EACH_PLATFORM);
  TextureUnit unit{coordinate_ramp()};
  unit.texgen[0] = TexGen{TexGenMode::object_linear, {0, 0, 1, 0}};
  unit.texgen[1] = TexGen{TexGenMode::eye_linear, {0, 0, 1, 0}};
  unit.matrix[3].w = 2;
  Draw draw = draw_of(FixedFunction{.units = {unit}}, quad(0.25F));
  draw.modelview[3].z = 0.5F;
  CHECK(is_near(centre(backend, {draw}), {32, 96, 0, 255}));
}

TEST_CASE("a cube map's faces come in GL's order") {
  Backend& backend = backend_on(EACH_PLATFORM);
  std::vector<Image> faces(6);
  for (int i = 0; i < 6; ++i) faces[i] = Image(ivec2(2), Rgba8(10 * i));
  TextureUnit unit{make_texture(faces, TextureFormat::rgba, Sampler{})};
  for (int axis = 0; axis < 3; ++axis) unit.texgen[axis] = TexGen{TexGenMode::normal_map};
  for (int i = 0; i < 6; ++i) {
    vec3 normal(0);
    normal[i / 2] = i % 2 == 0 ? 1 : -1;
    MeshData mesh = quad();
    mesh.normals.assign(4, normal);
    CHECK(centre(backend, {draw_of(FixedFunction{.units = {unit}}, mesh)}) == Rgba8(10 * i));
  }
}

TEST_CASE("the level-of-detail bias picks a coarser level, for one frame only") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Image stripes(ivec2(4), Rgba8(0));
  for (int i = 0; i < 16; i += 2) stripes.pixels[i] = Rgba8(200);
  const TextureHandle texture = make_texture(stripes);
  Frame frame =
      with_draws({.size = ivec2(4), .lod_bias = 1}, {draw_of(FixedFunction{.units = {{texture}}})});
  CHECK(render(backend, frame) == Image(ivec2(4), Rgba8(100)));
  frame.lod_bias = 0;
  CHECK(render(backend, frame) == stripes);
}

}  // namespace rc::test
