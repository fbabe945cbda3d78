#include "tests/gl_backend/fixture.h"

namespace rc::test {

TEST_CASE("blending takes separate alpha factors, a constant and an equation") {
  Backend& backend = backend_on(EACH_PLATFORM);
  const Draw under = plain({0.8F, 0.8F, 0.8F, 0.8F});
  Draw over = plain({0.4F, 0.4F, 0.4F, 0.2F});
  over.state.edit().ops.blend = {BlendFactor::constant_color,
                                 BlendFactor::one,
                                 BlendFactor::one,
                                 BlendFactor::src_alpha,
                                 BlendEquation::func_reverse_subtract,
                                 {1, 0.5F, 0, 0}};
  CHECK(is_near(centre(backend, {under, over}), {102, 153, 204, 0}));
  over.state.edit().ops.blend->equation = BlendEquation::func_add;
  CHECK(is_near(centre(backend, {under, over}), {255, 255, 204, 92}));
}

TEST_CASE("depth function, depth mask and polygon offset decide what shows") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Draw red = plain({1, 0, 0, 1});
  Draw green = plain({0, 1, 0, 1});
  CHECK(centre(backend, {red, green}).g == 255);
  green.state.edit().ops.depth.func = CompareFunc::less;
  CHECK(centre(backend, {red, green}).r == 255);
  green.state.edit().polygons.offset.units = -4;
  CHECK(centre(backend, {red, green}).g == 255);
  red.state.edit().ops.depth.write = false;
  CHECK(centre(backend, {red, plain({0, 1, 0, 1}, 0.5F)}).g == 255);
}

TEST_CASE("the stencil has eight bits and masks, and starts each frame at zero") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Draw mark = plain(vec4(1));
  mark.state.edit().ops.stencil = {.write_mask = 0xF0, .zpass = StencilOp::decr_wrap};
  mark.state.edit().ops.color_mask = {false, false, true, false};
  Draw test = plain({1, 0, 0, 1});
  test.state.edit().ops.stencil = {.func = CompareFunc::equal, .ref = 0xF1, .mask = 0xFE};
  CHECK(centre(backend, {mark}) == Rgba8(0, 0, 255, 0));
  CHECK(centre(backend, {mark, test}) == Rgba8(255, 0, 0, 255));
  CHECK(centre(backend, {test}) == Rgba8(0));
}

TEST_CASE("alpha test and culling drop what they should") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Draw draw = plain({1, 1, 1, 0.4F});
  draw.state.edit().ops.alpha_test = {CompareFunc::greater, 0.5F};
  CHECK(centre(backend, {draw}).r == 0);
  draw.state.edit().ops.alpha_test->ref = 0.3F;
  draw.state.edit().polygons.cull = Cull::back;
  CHECK(centre(backend, {draw}).r == 255);
  draw.state.edit().polygons.front_face = FrontFace::cw;
  CHECK(centre(backend, {draw}).r == 0);
  draw.state.edit().polygons.cull = Cull::front;
  CHECK(centre(backend, {draw}).r == 255);
}

TEST_CASE("clip planes are in eye space, for fixed function and for shaders") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Draw draw = plain(vec4(1));
  const Shading shaded =
      LightingModel{.lighting = {std::make_shared<const Lights>(), {.emission = vec3(1)}}};
  draw.modelview[0].x = -2;
  draw.state.edit().clip_planes = {{1, 0, 0, -0.6F}};
  for (const Shading& shading : {draw.state->shading, shaded}) {
    draw.state.edit().shading = shading;
    const Image image = paint(backend, {draw});
    CHECK(image.at(3, 2) == Rgba8(0));
    CHECK(image.at(4, 2) == Rgba8(255));
  }
}

TEST_CASE("fog follows its three formulas, in fixed function and in shaders") {
  Backend& backend = backend_on(EACH_PLATFORM);
  const Shading shading =
      GENERATE(Shading(FixedFunction{.color = {1, 0, 0, 1}}),
               Shading(LightingModel{
                   {std::make_shared<const Lights>(Lights{vec3(0)}), {.emission = {1, 0, 0}}}}));
  const auto fogged = [&](FogMode mode) {
    Draw draw = draw_of(shading, quad(-0.5F));
    draw.state.edit().fog = Fog{mode, {0, 1, 0, 0}, 0.8F, 0.25F, 1.25F};
    return centre(backend, {draw});
  };
  CHECK(is_near(fogged(FogMode::linear), {191, 64, 0, 255}));
  CHECK(is_near(fogged(FogMode::exp), {171, 84, 0, 255}));
  CHECK(is_near(fogged(FogMode::exp2), {217, 38, 0, 255}));
}

TEST_CASE("a draw's own colours come before the mesh's, and flat shading takes the last") {
  Backend& backend = backend_on(EACH_PLATFORM);
  MeshData mesh = quad();
  mesh.colors.assign(4, vec4(0, 0, 1, 1));
  const Draw from_mesh = draw_of(FixedFunction{}, mesh);
  Draw from_draw = from_mesh;
  const auto recolored = variant_of(from_mesh.primitives);
  recolored->attributes[attribute::color] =
      recolored->own<4>({vec4(0), vec4(0), {1, 0, 0, 1}, {0, 1, 0, 1}});
  from_draw.primitives = recolored;
  from_draw.state.edit().shading = FixedFunction{.shade_model = ShadeModel::flat};
  const Image image = paint(backend, {from_mesh, from_draw});
  CHECK(image.at(4, 4) == Rgba8(255, 0, 0, 255));
  CHECK(image.at(0, 0) == Rgba8(0, 255, 0, 255));
  CHECK(centre(backend, {from_draw, from_mesh}) == Rgba8(0, 0, 255, 255));
}

}  // namespace rc::test
