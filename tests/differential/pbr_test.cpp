// Each backend against the double-precision model, and then against each other.
#include "frame/pbr/pbr.h"

#include <memory>

#include "frame/pbr/color.h"
#include "golden/difference.h"
#include "tests/differential/pbr_card.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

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

void add_film_and_grain(Random& random, PbrFactors& factors) {
  factors.iridescence = std::clamp(random.real(-0.5F, 2), 0.0F, 1.0F);
  factors.iridescence_ior = random.real(1.1F, 2.2F);
  factors.iridescence_thickness = random.real(50, 1200);
  factors.anisotropy = std::clamp(random.real(-0.5F, 1.2F), 0.0F, 1.0F);
  factors.anisotropy_rotation = random.real(-180, 180);
}

void add_glass(Random& random, Pbr& pbr) {
  pbr.factors.transmission = random.real();
  pbr.factors.thickness = random.real();
  pbr.factors.attenuation_color = random.vector<3>();
  pbr.factors.attenuation_distance = random.real(0.5F, 2);
  pbr.factors.dispersion = random.chance() ? random.real(0, 20) : 0;
  if (pbr.output != PbrOutput::refracted) return;
  Image behind({12, 8});
  for (Rgba8& texel : behind.pixels) {
    const float alpha = random.real(0.5F, 1);
    texel = to_rgba8({random.vector<3>(0.3F, 1) * alpha, alpha});
  }
  pbr.refraction = {make_srgb_texture(behind, TextureFormat::rgba, {}), card_to_picture(),
                    mat3(1, 0, 0, 0, 2, 0, 0, 0, 0.7F)};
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
          .output = static_cast<PbrOutput>(std::max(std::min(random.integer(-5, 9), 6), 0))};
  pbr.factors.roughness = random.real(0.3F, 1);
  pbr.factors.clearcoat_roughness = random.real(0.3F, 1);
  if (random.chance()) add_film_and_grain(random, pbr.factors);
  if (is_glass(pbr.output)) add_glass(random, pbr);
  for (PbrMap& map : pbr.maps) {
    if (!random.chance(0.4F)) continue;
    Image texels(ivec2(4));
    for (Rgba8& texel : texels.pixels) texel = to_rgba8(random.vector<4>(0.6F, 1));
    map = {make_texture(texels), random.integer(0, 1)};
    if (random.chance(0.3F)) map.transform = mat3(0.8F, 0.3F, 0, -0.3F, 0.8F, 0, 0.1F, 0.2F, 1);
  }
  // Mesa rounds a filtered texel to 8 bits, which a highlight or a film would amplify.
  for (const PbrRole role : {PbrRole::normal, PbrRole::clearcoat_normal, PbrRole::anisotropy,
                             PbrRole::iridescence_thickness}) {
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

TEST_CASE("iridescence and anisotropy under a light are those of their specifications") {
  for (const auto& backend : pbr_backends()) {
    Random random(2);
    for (int i = 0; i < 200; ++i) {
      const vec3 n = leaning_from({0, 0, 1}, 0.7F, random);
      const vec3 l = leaning_from(glm::reflect(vec3(0, 0, -1), n), 0.3F, random);
      if (glm::dot(n, l) <= 0) continue;
      Pbr pbr{.lights = lights_of(vec3(0), {{.position = vec4(l, 0)}}),
              .factors = random_factors(random),
              .tone_map = ToneMap::none};
      pbr.factors.clearcoat = 0;
      pbr.factors.sheen_color = vec3(0);
      add_film_and_grain(random, pbr.factors);
      const dvec3 expected = reference::radiance(pbr.factors, {n, {0, 0, 1}, l});
      pbr.exposure = 0.9 / reference::largest(expected);
      CAPTURE(backend->name(), i);
      CHECK(levels_between(shade(*backend, pbr, n), expected * double{pbr.exposure}) < 1);
    }
  }
}

TEST_CASE("an anisotropy map turns the lobe counterclockwise, and its blue is the strength") {
  const reference::Directions at{{0, 0, 1}, {0, 0, 1}, glm::normalize(dvec3(0.1, 0.4, 1))};
  Pbr pbr{.lights = lights_of(vec3(0), {{.position = vec4(at.l, 0)}}),
          .factors = {.metallic = 1, .roughness = 0.4F, .anisotropy = 1, .anisotropy_rotation = 30},
          .exposure = 0.3F,
          .tone_map = ToneMap::none};
  pbr.maps[PbrRole::anisotropy] = {make_texture(Image(ivec2(1), Rgba8(218, 218, 153, 255)))};
  PbrFactors same = pbr.factors;
  same.anisotropy = 0.6F;
  same.anisotropy_rotation = 75;
  for (const auto& backend : pbr_backends())
    CHECK(levels_between(shade(*backend, pbr), 0.3 * reference::radiance(same, at)) < 1);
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
