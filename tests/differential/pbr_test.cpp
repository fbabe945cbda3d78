// Each backend against the double-precision model, and then against each other.
#include "frame/pbr/pbr.h"

#include <memory>
#include <vector>

#include "frame/mesh.h"
#include "frame/pbr/color.h"
#include "gl_backend/gl_backend.h"
#include "golden/difference.h"
#include "raster/rasterizer.h"
#include "tests/support/catch.h"
#include "tests/support/gl_backends.h"
#include "tests/support/pbr_reference.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

std::vector<std::unique_ptr<Backend>> pbr_backends() {
  std::vector<std::unique_ptr<Backend>> backends;
  backends.push_back(raster::make_backend());
  backends.push_back(gl::make_backend(has_osmesa() ? gl::Platform::osmesa : gl::Platform::egl));
  return backends;
}

// A square that fills the view at z = -2, with these normals at its corners.
Frame frame_of_card(const Pbr& shading, std::vector<vec3> normals, int side) {
  const MeshData card{.positions = {{-1, -1, -2}, {1, -1, -2}, {-1, 1, -2}, {1, 1, -2}},
                      .normals = std::move(normals),
                      .uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                      .colors = {{1, 1, 1, 1}, {1, 0.5F, 0, 1}, {0, 0.5F, 1, 0.5F}, vec4(0.8F)},
                      .tangents = std::vector(4, vec4(1, 0, 0, 1)),
                      .indices = {0, 1, 2, 2, 1, 3},
                      .uvs2 = {{1, 0}, {1, 1}, {0, 0}, {0, 1}}};
  mat4 projection(1);
  projection[2][2] = 0.1F;
  Frame frame{.size = ivec2(side)};
  frame.add_picture_pass(
      {{.primitives = primitives_of(card), .projection = projection, .state = DrawState{shading}}});
  validate(frame);
  return frame;
}

// Of one point, seen from +z.
dvec3 shade(Backend& backend, Pbr shading, const vec3& normal = {0, 0, 1}) {
  shading.local_viewer = false;
  return render(backend, frame_of_card(shading, std::vector(4, normal), 1)).at(0, 0);
}

double levels_between(const dvec3& pixel, const dvec3& linear) {
  return reference::largest(glm::abs(pixel - 255.0 * reference::encode(linear)));
}

std::shared_ptr<const Lights> lights_of(vec3 ambient, std::vector<Light> sources = {}) {
  return std::make_shared<const Lights>(Lights{ambient, std::move(sources)});
}

vec3 leaning_from(const vec3& axis, float most, Random& random) {
  return glm::normalize(axis + random.vector<3>(-most, most));
}

PbrFactors random_factors(Random& random) {
  return {.base_color = vec4(random.vector<3>(), 1),
          .metallic = std::clamp(random.real(-1, 2), 0.0F, 1.0F),
          .roughness = random.real(0.1F, 1),
          .occlusion_strength = random.real(),
          .emission = random.chance(0.3F) ? random.vector<3>(0, 0.3F) : vec3(0),
          .ior = random.real(1, 2.5F),
          .specular = random.real(),
          .specular_color = random.vector<3>(0, 2),
          .clearcoat = random.chance(0.3F) ? random.real() : 0,
          .clearcoat_roughness = random.real(0.1F, 1),
          .sheen_color = random.chance(0.3F) ? random.vector<3>() : vec3(0),
          .sheen_roughness = random.real(0.3F, 1)};
}

Pbr random_material(Random& random, const EnvironmentHandle& environment) {
  const Light point{.position = {0.5F, 0.5F, -1, 1}, .attenuation = {0.2F, 0, 1}, .range = 3};
  const Light spot{.position = {-0.5F, 0, 0, 1},
                   .spot = Spot{.direction = {0.2F, 0, -1}, .cutoff = 25, .inner = 5}};
  Pbr pbr{.lights = lights_of(random.vector<3>(), {point, spot}),
          .environment = environment,
          .eye_to_environment = mat3(rotation(random.real(0, 360), {0.6, 0.8, 0})),
          .factors = random_factors(random),
          .vertex_colors = random.chance(),
          .flip_green = random.chance(),
          .exposure = random.real(0.5F, 2),
          .output = static_cast<PbrOutput>(std::max(random.integer(-5, 5), 0))};
  pbr.factors.roughness = random.real(0.3F, 1);
  pbr.factors.clearcoat_roughness = random.real(0.3F, 1);
  if (is_glass(pbr.output)) pbr.factors.transmission = random.real();
  for (PbrMap& map : pbr.maps) {
    if (!random.chance(0.4F)) continue;
    Image texels(ivec2(4));
    for (Rgba8& texel : texels.pixels) texel = to_rgba8(random.vector<4>(0.6F, 1));
    map = {make_texture(texels), random.integer(0, 1)};
    if (random.chance(0.3F)) map.transform = mat3(0.8F, 0.3F, 0, -0.3F, 0.8F, 0, 0.1F, 0.2F, 1);
  }
  // Mesa rounds a filtered texel to 8 bits, which a highlight on a normal map would amplify.
  for (const PbrRole role : {PbrRole::normal, PbrRole::clearcoat_normal}) {
    TextureHandle& map = pbr.maps[role].texture;
    if (map) map = make_texture(Image(ivec2(1), map->texels->image().at(0, 0)));
  }
  return pbr;
}

TEST_CASE("pbr under a light is glTF's BRDF, and then the tone map") {
  for (const auto& backend : pbr_backends()) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
      const vec3 n = leaning_from({0, 0, 1}, 0.7F, random);
      const vec3 mirrored = glm::reflect(vec3(0, 0, -1), n);
      const vec3 l = leaning_from(i % 2 == 0 ? n : mirrored, i % 2 == 0 ? 0.55F : 0.05F, random);
      if (glm::dot(n, l) <= 0) continue;
      const Pbr pbr{.lights = lights_of(vec3(0), {{.position = vec4(l, 0)}}),
                    .factors = random_factors(random),
                    .exposure = random.real(0.2F, 2),
                    .tone_map = random.value<ToneMap>()};
      dvec3 expected = reference::radiance(pbr.factors, {n, {0, 0, 1}, l}) * double{pbr.exposure};
      if (pbr.tone_map == ToneMap::neutral) expected = reference::neutral(expected);
      CAPTURE(backend->name(), i);
      CHECK(levels_between(shade(*backend, pbr, n), expected) < 1);
    }
  }
}

TEST_CASE("in a white furnace, white of any roughness neither loses nor gains light") {
  const auto white = [](const vec3&) { return vec3(1); };
  const auto furnace = std::make_shared<const Environment>(sample_sky(white, 32, 1), 32);
  for (const auto& backend : pbr_backends()) {
    for (int i = 0; i < 132; ++i) {
      const Pbr pbr{.lights = lights_of(vec3(0.5F)),
                    .environment = i % 2 == 0 ? furnace : nullptr,
                    .factors = {.metallic = i % 4 < 2 ? 1.0F : 0.0F,
                                .roughness = static_cast<float>(i % 11) / 10},
                    .tone_map = ToneMap::none};
      const vec3 normal = glm::normalize(vec3(i % 3 * (i % 3), 0, 1));
      CAPTURE(backend->name(), i);
      CHECK(reference::decode(shade(*backend, pbr, normal).g / 255) == Approx(0.5).epsilon(0.01));
    }
  }
}

TEST_CASE("sRGB texels are decoded before they are filtered, and come back as they were") {
  for (const auto& backend : pbr_backends()) {
    CAPTURE(backend->name());
    Image ramp({256, 1});
    for (int x = 0; x < 256; ++x) ramp.at(x, 0) = Rgba8(x, 255 - x, x, 255);
    Pbr pbr{.lights = lights_of(vec3(0)), .output = PbrOutput::unlit};
    pbr.maps[PbrRole::base] = {make_srgb_texture(ramp, TextureFormat::rgb, {})};
    const Image drawn = render(*backend, frame_of_card(pbr, {}, 256));
    CHECK(std::equal(ramp.pixels.begin(), ramp.pixels.end(), drawn.pixels.begin()));

    Image halves({2, 1}, Rgba8(255));
    halves.at(0, 0) = Rgba8(0, 0, 0, 255);
    pbr.maps[PbrRole::base] = {make_texture(halves, TextureFormat::rgb, {MinFilter::linear})};
    CHECK(levels_between(shade(*backend, pbr), dvec3(0.5)) < 1);
  }
}

TEST_CASE("random materials look the same through OpenGL, and are the same on every target") {
  const auto sky = [](const vec3& d) { return 2.0F * glm::abs(d + 0.2F) * glm::abs(d); };
  const auto environment = std::make_shared<const Environment>(sample_sky(sky, 32, 1), 32);
  const auto backends = pbr_backends();
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const Frame frame = frame_of_card(random_material(random, environment),
                                      {{-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}}, 64);
    const Image ours = render(*backends[0], frame);
    const Image theirs = render(*backends[1], frame);
    const Difference difference = measure_difference(theirs, ours, pixel_errors(theirs, ours), 3);
    INFO("seed " << seed << ": " << describe(difference));
    CHECK(difference.within(4));
    for (const std::string& simd : raster::simd_targets()) {
      CHECK(render(*raster::make_backend(simd), frame) == ours);
    }
  }
}

}  // namespace
}  // namespace rc::test
