// What comes through glass on each backend, against the specifications in double precision.
#include "frame/pbr/color.h"
#include "tests/differential/pbr_card.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

PbrFactors random_glass(Random& random) {
  return {.base_color = vec4(random.vector<3>(0.5F, 1), 1),
          .metallic = std::max(random.real(-1, 0.5F), 0.0F),
          .roughness = 0,
          .ior = random.real(1.5F, 2.5F),
          .transmission = random.real(0.5F, 1),
          .thickness = random.real(),
          .attenuation_color = random.vector<3>(0.1F, 1),
          .attenuation_distance = random.real(0.3F, 2),
          .dispersion = random.chance() ? random.real(0, 10) : 0};
}

template <class ColorAt>
Pbr glass_before(ColorAt color_at) {
  Image picture(ivec2(256));
  for (int y = 0; y < 256; ++y) {
    for (int x = 0; x < 256; ++x) picture.at(x, 255 - y) = color_at(x, y);
  }
  return {.lights = lights_of(vec3(0)),
          .local_viewer = false,
          .refraction = {make_srgb_texture(picture, TextureFormat::rgb, {}), card_to_picture()},
          .tone_map = ToneMap::none,
          .output = PbrOutput::refracted};
}

TEST_CASE("each channel is bent by Snell's law with its own index, and absorbed by Beer's") {
  Pbr pbr = glass_before([](int x, int y) { return Rgba8(x, y, x, 255); });
  for (const auto& backend : pbr_backends()) {
    Random random(3);
    for (int i = 0; i < 100; ++i) {
      const PbrFactors& m = pbr.factors = random_glass(random);
      const dvec3 n = leaning_from({0, 0, 1}, 0.6F, random);
      dvec3 expected =
          reference::transmittance(m) * (1 - reference::dielectric_fresnel(m, n.z, n.z).x);
      for (int c = 0; c < 3; ++c) {
        const double abbe_number = 20.0 / m.dispersion;
        const double ior = m.ior + (c - 1) * (m.ior - 1) / abbe_number / 2;
        const dvec3 exit = glm::refract(dvec3(0, 0, -1), n, 1 / ior) * double{m.thickness};
        expected[c] *= reference::decode((128 * (exit[c % 2] + 1) - 0.5) / 255);
      }
      CAPTURE(backend->name(), i);
      CHECK(levels_between(shade(*backend, pbr, n), expected) < 1);
    }
  }
}

TEST_CASE("a light behind rough glass shines through by the BTDF") {
  for (const auto& backend : pbr_backends()) {
    Random random(4);
    for (int i = 0; i < 100; ++i) {
      const vec3 n = leaning_from({0, 0, 1}, 0.4F, random);
      const reference::Directions at{n, {0, 0, 1}, leaning_from({0, 0, -1}, 0.3F, random)};
      Pbr pbr{.lights = lights_of(vec3(0), {{.position = vec4(at.l, 0)}}),
              .factors = random_glass(random),
              .tone_map = ToneMap::none};
      pbr.factors.roughness = random.real(0.2F, 1);
      const dvec3 expected = reference::btdf(pbr.factors, at) * (-reference::pi * at.nl());
      pbr.exposure = 0.9 / reference::largest(expected);
      CAPTURE(backend->name(), i);
      CHECK(levels_between(shade(*backend, pbr, n), expected * double{pbr.exposure}) < 1);
    }
  }
}

TEST_CASE("rough glass blurs in linear light, as far as its alpha says, unless its ior is 1") {
  Pbr pbr = glass_before([](int x, int) { return Rgba8(x < 128 ? 0 : 255); });
  for (const auto& backend : pbr_backends()) {
    const auto width_of_edge = [&](float roughness, float ior) {
      pbr.factors = {.roughness = roughness, .ior = ior, .specular = 0, .transmission = 1};
      const Image image = render(*backend, frame_of_card(pbr, std::vector(4, vec3(0, 0, 1)), 256));
      const auto light_at = [&](int x) { return reference::decode(image.at(x, 128).g / 255.0); };
      CHECK(light_at(127) + light_at(128) == Approx(1).margin(0.02));
      double variance = 0;
      for (int x = 64; x < 192; ++x)
        variance += (light_at(x) - light_at(x - 1)) * (x - 128) * (x - 128);
      return std::sqrt(variance) / 256;
    };
    CAPTURE(backend->name());
    CHECK(width_of_edge(0.5F, 1) == 0);
    // In a texel of alpha / 4: the variance of a ramp is 1/12, and that of two lookups 1/4.
    const double per_alpha = std::sqrt(1.0 / 12 + 1.0 / 4) / 4;
    CHECK(width_of_edge(0.5F, 1.5F) == Approx(0.25 * per_alpha).epsilon(0.05));
    CHECK(width_of_edge(0.3F, 1.5F) == Approx(0.09 * per_alpha).epsilon(0.05));
  }
}

}  // namespace
}  // namespace rc::test
