#include "tests/gl_backend/fixture.h"

namespace rc::test {
namespace {

Lighting lit_by(const Light& light, const Material& material) {
  return {std::make_shared<const Lights>(Lights{vec3(0), {light}}), material};
}

// So far away that the viewer lies along +z from all of it, and it is lit evenly.
Draw distant(Shading shading, MeshData mesh = quad()) {
  Draw draw = draw_of(std::move(shading), std::move(mesh));
  draw.modelview[3].z = -1000;
  draw.projection[2].z = 0;
  return draw;
}

constexpr Material matte{.ambient = vec3(0), .diffuse = vec4(1)};
const Light frontal{.position = {0, 0, 3, 0}};

}  // namespace

TEST_CASE("fixed function and the shaders agree on an attenuated spot light") {
  Backend& backend = backend_on(EACH_PLATFORM);
  // At 500 units: N.L = 0.8, attenuation 1/2, spot factor 0.8^2.
  Light light{.position = {300, 0, -600, 1},
              .ambient = {0, 0, 1},
              .diffuse = {1, 0, 0},
              .attenuation = {0.5F, 0.002F, 0.000002F},
              .spot = Spot{{0, 0, -5}, 40, 2}};
  const Material material{.ambient = vec3(1), .diffuse = {1, 1, 1, 0.6F}, .emission = {0, 0.2F, 0}};
  const auto check_all = [&](const vec4& expected) {
    const Lighting lighting = lit_by(light, material);
    for (const Shading& shading :
         {Shading(FixedFunction{.lighting = lighting}),
          Shading(LightingModel{.lighting = lighting}),
          Shading(LightingModel{.lighting = lighting, .per_pixel = false})}) {
      CHECK(is_near(centre(backend, {distant(shading)}), expected));
    }
  };
  check_all({65.3F, 51, 81.6F, 153});
  light.spot->cutoff = 30;
  check_all({0, 51, 0, 153});
}

TEST_CASE("each highlight follows its formula") {
  Backend& backend = backend_on(EACH_PLATFORM);
  // N.H = V.H = 0.95 and N.L = R.V = 0.805, so D = 1.037298 and G = 1.
  const Light light{.position = {0.593275F, 0, 0.805F, 0}, .diffuse = vec3(0)};
  LightingModel model{lit_by(light, {.specular = {0.8F, 0.4F, 0}, .shininess = 4})};
  model.per_pixel = GENERATE(false, true);
  const auto strength_is = [&](Highlight highlight, float strength) {
    model.highlight = highlight;
    return is_near(centre(backend, {distant(model)}), {204 * strength, 102 * strength, 0, 255});
  };
  CHECK(strength_is(Highlight::phong, 0.419936F));
  CHECK(strength_is(Highlight::blinn_phong, 0.814506F));
  CHECK(strength_is(Highlight::cook_torrance, 0.8184F * 1.037298F));
}

TEST_CASE("the colour shift whitens a grazing highlight") {
  // Light and viewer are 60 degrees either side of the normal: D = 1, G = 1, t = 0.051236.
  MeshData mesh = quad();
  mesh.normals.assign(4, {0.866025F, 0, 0.5F});
  const Light light{.position = {0.866025F, 0, -0.5F, 0}, .diffuse = vec3(0)};
  const LightingModel model{.lighting = lit_by(light, {.specular = {0.25F, 0, 0}}),
                            .highlight = Highlight::color_shift,
                            .roughness = 0.5F,
                            .ior = 1.5F};
  CHECK(is_near(centre(backend_on(EACH_PLATFORM), {distant(model, mesh)}),
                {147.1F, 26.1F, 26.1F, 255}));
}

TEST_CASE("shaders take a shininess beyond GL's 128") {
  const Light light{.position = {0.1F, 0, 0.994987F, 0}, .diffuse = vec3(0)};
  const LightingModel model{lit_by(light, {.specular = vec3(1), .shininess = 500})};
  CHECK(is_near(centre(backend_on(EACH_PLATFORM), {distant(model)}), {vec3(136.2F), 255}));
}

TEST_CASE("a reflection that points away gives no highlight, unless the shininess is 0") {
  Backend& backend = backend_on(EACH_PLATFORM);
  // Light and viewer are both 60 degrees to one side of the normal, so R.V = -0.5.
  MeshData mesh = quad();
  mesh.normals.assign(4, {0.866025F, 0, 0.5F});
  const Light light{.position = {0, 0, 1, 0}, .diffuse = vec3(0)};
  const auto highlight_at = [&](float shininess) {
    const LightingModel model{
        .lighting = lit_by(light, {.specular = vec3(0.8F), .shininess = shininess}),
        .highlight = Highlight::phong};
    return centre(backend, {distant(model, mesh)});
  };
  CHECK(is_near(highlight_at(0.01F), {0, 0, 0, 255}));
  CHECK(is_near(highlight_at(0), {204, 204, 204, 255}));
}

TEST_CASE("a separate highlight is added after the texture") {
  Backend& backend = backend_on(EACH_PLATFORM);
  const Lighting lighting = lit_by(frontal, {.specular = vec3(0.4F)});
  const TextureHandle black = solid({0, 0, 0, 255});
  FixedFunction fixed{.lighting = lighting, .units = {{black}}};
  CHECK(centre(backend, {distant(fixed)}).r == 0);
  fixed.separate_specular = true;
  CHECK(centre(backend, {distant(fixed)}).r == 102);
  CHECK(centre(backend, {distant(LightingModel{.lighting = lighting, .base_map = black})}).r ==
        102);
}

TEST_CASE("back faces are lit from behind, in their vertex colour") {
  Backend& backend = backend_on(EACH_PLATFORM);
  MeshData mesh = quad();
  mesh.normals.assign(4, {0, 0, -1});
  mesh.colors.assign(4, {0.2F, 0.4F, 0.6F, 0.8F});
  Lighting lighting = lit_by(frontal, matte);
  lighting.color_material = true;
  lighting.two_side = GENERATE(false, true);
  for (const Shading& shading :
       {Shading(FixedFunction{.lighting = lighting}), Shading(LightingModel{.lighting = lighting}),
        Shading(LightingModel{.lighting = lighting, .per_pixel = false})}) {
    Draw draw = distant(shading, mesh);
    draw.state.edit().polygons.front_face = FrontFace::cw;
    CHECK(centre(backend, {draw}) ==
          (lighting.two_side ? Rgba8(51, 102, 153, 204) : Rgba8(0, 0, 0, 204)));
  }
}

TEST_CASE("a normal map's green follows the bitangent's sign and flip_green") {
  Backend& backend = backend_on(EACH_PLATFORM);
  LightingModel model{lit_by({.position = {0, 1, 1, 0}}, matte)};
  model.normal_map = solid({128, 255, 255, 255});
  model.base_map = solid({0, 0, 0, 51}, TextureFormat::alpha);
  model.flip_green = GENERATE(false, true);
  const bool mirrored = GENERATE(false, true);
  MeshData mesh = quad();
  mesh.tangents.assign(4, {1, 0, 0, mirrored ? -1 : 1});
  const float level = model.flip_green == mirrored ? 255 : 0;
  CHECK(is_near(centre(backend, {distant(model, mesh)}), {vec3(level), 51}));
}

TEST_CASE("a shader's pass lands on the depths of a fixed-function pass") {
  Backend& backend = backend_on(EACH_PLATFORM);
  Draw first = plain({1, 0, 0, 1});
  first.modelview = rotation(50, {0.6, 0.8, 0});
  first.modelview[3].z = -3;
  first.projection = perspective(45, 1, 0.3, 17);
  Draw second = first;
  second.state.edit().shading = LightingModel{lit_by(frontal, {.emission = vec3(1)})};
  const Image alone = paint(backend, {second}, ivec2(64));
  second.state.edit().ops.depth.func = CompareFunc::equal;
  CHECK(alone.at(32, 32) == Rgba8(255));
  CHECK(paint(backend, {first, second}, ivec2(64)) == alone);
}

}  // namespace rc::test
