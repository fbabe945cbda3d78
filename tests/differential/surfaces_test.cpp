#include <algorithm>

#include "tests/differential/backends.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

bool is_close(const vec3& a, const vec3& b) { return glm::distance(a, b) < 1e-3F; }

// A wall that faces the light, at z = -0.5, with a map in which its left half is hidden.
Frame half_shadowed(Shading (*shading)(const Lighting&), int taps) {
  RenderPass map{.size = {16, 1}, .draws = {plain(vec4(1), -0.5F)}};
  map.depth.buffer = make_buffer(BufferFormat::depth24, map.size);
  map.draws[0].scissor = Rect{{0, 0}, {8, 1}};
  const Sampler sampler{.min_filter = MinFilter::linear,
                        .wrap = {Wrap::clamp_to_edge, Wrap::clamp_to_edge},
                        .compare = CompareFunc::lequal};
  Shadow shadow{.map = texture_of(map.depth.buffer, TextureFormat::luminance, sampler),
                .taps = taps};
  shadow.to_map[0].x = 0.5F;
  shadow.to_map[3] = {0.5F, 0, 1, 1};
  const Light light{.position = {0, 0, 1, 0},
                    .ambient = {0, 0.2F, 0},
                    .diffuse = {0.8F, 0, 0},
                    .specular = {0, 0, 0.8F},
                    .shadow = shadow};
  const Lighting lighting{std::make_shared<const Lights>(Lights{vec3(0), {light}}),
                          {vec3(1), vec4(1), vec3(1), vec3(0), 0}};
  return with_draws({.size = {16, 1}, .passes = {map}}, {draw_of(shading(lighting), quad(-0.5F))});
}

}  // namespace

TEST_CASE("a shadow takes away diffuse and specular light, over the width of its taps") {
  ON_EACH_BACKEND;
  using Make = Shading (*)(const Lighting&);
  const Make shading = GENERATE(
      Make([](const Lighting& lighting) -> Shading { return FixedFunction{.lighting = lighting}; }),
      Make([](const Lighting& lighting) -> Shading { return LightingModel{lighting}; }),
      Make([](const Lighting& lighting) -> Shading {
        return LightingModel{.lighting = lighting, .per_pixel = false};
      }));
  const int taps = GENERATE(1, 4);
  const Image image = checked_render(backend, half_shadowed(shading, taps));
  for (int x = 0; x < 16; ++x) {
    const float lit = std::clamp(0.5F + (static_cast<float>(x) - 7.5F) / taps, 0.0F, 1.0F);
    CHECK(is_near(image.at(x, 0), {204 * lit, 51, 204 * lit, 255}));
  }
}

TEST_CASE("depth, normals and ids are of the nearest surface that is not cut out") {
  ON_EACH_BACKEND;
  MeshData leaning = quad(-0.75F);
  leaning.normals.assign(4, {0, 3, 4});
  Draw wall = draw_of(FixedFunction{}, leaning);
  wall.id = 0xABCDEF;
  wall.scissor = Rect{{0, 1}, {3, 1}};

  Image holed({3, 1}, Rgba8(255));
  holed.at(1, 0).a = 0;
  const TextureHandle map =
      make_texture(holed, TextureFormat::rgba, {MinFilter::nearest, MagFilter::nearest});
  const Shading shading = GENERATE_COPY(
      Shading(FixedFunction{.units = {{map}}}),
      Shading(LightingModel{.lighting = {std::make_shared<const Lights>()}, .base_map = map}));
  Draw leaf = draw_of(shading, quad(-0.25F));
  leaf.id = 2;
  leaf.scissor = Rect{{0, 1}, {2, 1}};
  leaf.state.edit().ops.alpha_test = {CompareFunc::greater, 0.5F};
  leaf.state.edit().polygons.front_face = FrontFace::cw;
  Draw decal = plain(vec4(1), -0.1F);  // without an id
  for (Draw* draw : {&wall, &leaf, &decal}) draw->projection[2].z = -1;

  Frame frame = with_draws({.size = {3, 2}}, {leaf, wall, decal});
  const Image colors = checked_render(backend, frame);
  frame.passes[0].gbuffer = {true, true, true, 4, mat3(0, 1, 0, -1, 0, 0, 0, 0, 1)};
  Framebuffer result;
  backend.render(frame, result);
  CHECK(result.color == colors);
  CHECK(result.ids == LargeVector<std::uint32_t>{2, 0xABCDEF, 0xABCDEF, 0, 0, 0});
  REQUIRE(result.depth.size() == 6);
  REQUIRE(result.normals.size() == 6);
  CHECK(is_close({result.depth[0], result.depth[1], result.depth[3]}, {1, 3, 0}));
  CHECK(is_close(result.normals[0], {0, 0, -1}));
  CHECK(is_close(result.normals[1], {-0.6F, 0, 0.8F}));
  CHECK(result.normals[3] == vec3(0));

  frame.passes[0].gbuffer.reset();
  backend.render(frame, result);
  CHECK((result.depth.empty() && result.normals.empty() && result.ids.empty()));
}

TEST_CASE("under msaa, surfaces are of the pixel's centre, whatever its samples show") {
  ON_EACH_BACKEND;
  // A speck around the centre, and behind it a wall that only the samples see.
  Draw speck = plain({1, 0, 0, 1}, -0.25F);
  speck.modelview[0].x = speck.modelview[1].y = 0.125F;
  speck.id = 1;
  Draw wall = plain({0, 1, 0, 1}, -0.5F);
  wall.id = 2;
  for (Draw* draw : {&speck, &wall}) draw->projection[2].z = -1;
  Frame frame = with_draws({.size = ivec2(1)}, GENERATE(false, true) ? std::vector{speck, wall}
                                                                     : std::vector{wall, speck});
  frame.passes[0].samples = 4;
  frame.passes[0].gbuffer = {true, true, true};
  validate(frame);
  Framebuffer result;
  backend.render(frame, result);
  CHECK(result.color.at(0, 0) == Rgba8(0, 255, 0, 255));
  CHECK(result.ids.at(0) == 1);
  CHECK(result.depth.at(0) == Approx(0.25));
}

TEST_CASE("edges, and the offset that lets them show, change colours and no surface") {
  ON_EACH_BACKEND;
  Draw edges = plain({0, 0, 1, 1}, -0.125F);
  edges.scissor = Rect{{0, 0}, {1, 1}};
  edges.is_edges = true;
  Draw near = plain({1, 0, 0, 1}, -0.25F);
  near.state.edit().polygons.offset.units = 1e4F;
  near.gbuffer_offset = PolygonOffset{};
  near.id = 1;
  Draw far = plain({0, 1, 0, 1}, -0.2501F);
  far.id = 2;
  for (Draw* draw : {&edges, &near, &far}) draw->projection[2].z = -1;
  Frame frame = with_draws({.size = {2, 1}}, {edges, near, far});
  frame.passes[0].samples = GENERATE(1, 4);
  frame.passes[0].gbuffer = {.ids = true};
  validate(frame);
  Framebuffer result;
  backend.render(frame, result);
  CHECK(result.color.at(0, 0) == Rgba8(0, 0, 255, 255));
  CHECK(result.color.at(1, 0) == Rgba8(0, 255, 0, 255));
  CHECK(result.ids == LargeVector<std::uint32_t>{1, 1});
}

TEST_CASE("a framebuffer that is used again keeps nothing of its earlier surfaces") {
  Random random(1);
  Framebuffer reused;
  Frame frame{.size = {203, 112}};
  GBuffer wanted{true, true, true};
  for (int round = 0; round < 80; ++round) {
    if (random.chance(0.1F)) frame.size = {frame.size.y, frame.size.x};
    if (random.chance(0.2F))
      wanted = {random.chance(0.8F), random.chance(0.8F), random.chance(0.8F)};
    Draw patch = plain(vec4(1), random.real(-0.9F, -0.1F));
    patch.modelview =
        rotation(random.real(0, 90), {0, 0, 1}) * dmat4(glm::dmat3(random.real(0.02F, 0.6F)));
    patch.modelview[3] = vec4(random.vector<2>(-1, 1), 0, 1);
    patch.id = round;
    frame.passes.clear();
    frame.add_picture_pass({patch});
    if (random.chance(0.9F)) frame.passes[0].gbuffer = wanted;
    if (random.chance(0.1F)) {
      witness().render(frame, reused);
      continue;
    }
    Framebuffer fresh;
    backend_named("raster").render(frame, fresh);
    backend_named("raster").render(frame, reused);
    CAPTURE(round);
    CHECK((reused.ids == fresh.ids && reused.depth == fresh.depth &&
           reused.normals == fresh.normals));
  }
}

TEST_CASE("a clipped pass under a shadow lands on the depths of an unlit one") {
  ON_EACH_BACKEND;
  Frame frame = half_shadowed(
      [](const Lighting& lighting) -> Shading { return FixedFunction{.lighting = lighting}; }, 1);
  RenderPass& pass = frame.passes.back();
  frame.size = pass.size = ivec2(64);
  Draw& lit = pass.draws[0];
  lit.modelview = rotation(50, {0.6, 0.8, 0});
  lit.modelview[3].z = -3;
  lit.projection = perspective(45, 1, 0.3, 17);
  lit.state.edit().clip_planes = {{0.7F, 0.3F, 0.1F, 0.9F}, {-0.2F, -0.9F, 0.3F, 1.3F}};
  Draw unlit = lit;
  unlit.state.edit().shading = FixedFunction{};
  const Image alone = paint(backend, {unlit}, frame.size);
  CHECK(std::ranges::count(alone.pixels, Rgba8(255)) > 500);
  unlit.state.edit().ops.depth.func = CompareFunc::equal;
  pass.draws.push_back(unlit);
  pass.colors[0].clear_value = Rgba8(0);
  CHECK(checked_render(backend, frame) == alone);
}

TEST_CASE("under a shadow, dot3_rgba's alpha has the alpha scale") {
  ON_EACH_BACKEND;
  const auto shading = [](const Lighting& lighting) -> Shading {
    return FixedFunction{
        .lighting = lighting,
        .units = {{.texture = solid({159, 0, 0, 255}),
                   .env = TextureEnv::combine,
                   .color = {1, 0.5F, 0.5F, 1},
                   .rgb = {.combine = CombineFunc::dot3_rgba,
                           .sources = {CombineSource::texture, CombineSource::constant},
                           .scale = 2}}}};
  };
  // On the side without a highlight.
  CHECK(is_near(checked_render(backend, half_shadowed(shading, 1)).at(2, 0), {126, 126, 126, 63}));
}

TEST_CASE("a highlight stops at 1 before fog") {
  ON_EACH_BACKEND;
  const Light glaring{.position = {0, 0, 1, 0}, .diffuse = vec3(0), .specular = vec3(3)};
  const Lighting lighting{std::make_shared<const Lights>(Lights{vec3(0), {glaring}}),
                          {.diffuse = vec4(1), .specular = vec3(1), .shininess = 0}};
  Draw draw = draw_of(LightingModel{.lighting = lighting, .per_pixel = GENERATE(false, true)},
                      quad(-0.75F));
  draw.state.edit().fog = Fog{FogMode::linear};
  CHECK(is_near(centre(backend, {draw}), {vec3(255.0F / 4), 255}));
}

TEST_CASE("fog is right on a floor that reaches behind the eye") {
  ON_EACH_BACKEND;
  const Lighting glowing{std::make_shared<const Lights>(Lights{vec3(0)}), {.emission = vec3(1)}};
  MeshData floor = quad();
  for (vec3& p : floor.positions) p.z = 4 * p.x - 0.5F;
  Draw draw =
      draw_of(GENERATE_COPY(Shading(FixedFunction{}), Shading(FixedFunction{.lighting = glowing}),
                            Shading(LightingModel{glowing})),
              floor);
  draw.projection[2].z = 0.1F;
  draw.state.edit().fog = Fog{.mode = FogMode::linear, .end = 4};
  const Image image = paint(backend, {draw});
  for (int x = 0; x < image.size().x; ++x) {
    const float z = 8 * (static_cast<float>(x) + 0.5F) / static_cast<float>(image.size().x) - 4.5F;
    CHECK(is_near(image.at(x, 2), {vec3(255 * (1 - std::abs(z) / 4)), 255}));
  }
}

TEST_CASE("a normal that is longer than 1 brightens the highlight") {
  ON_EACH_BACKEND;
  const Light frontal{.position = {0, 0, 1, 0}, .diffuse = vec3(0)};
  const Lighting lighting{.lights = std::make_shared<const Lights>(Lights{vec3(0), {frontal}}),
                          .material = {.diffuse = vec4(1), .specular = vec3(0.1F), .shininess = 3},
                          .local_viewer = false};
  Draw draw = draw_of(FixedFunction{.lighting = lighting});
  draw.modelview[2].z = 0.5F;  // which doubles the normal
  draw.state.edit().normals = NormalScaling::none;
  CHECK(is_near(centre(backend, {draw}), {vec3(204), 255}));
}

}  // namespace rc::test
