#include "frame/pbr/environment.h"

#include <cmath>
#include <random>

#include "frame/pbr/albedo.h"
#include "frame/pbr/color.h"
#include "tests/support/catch.h"
#include "tests/support/pbr_reference.h"

namespace rc::test {
namespace {

dvec3 direction_of(const OctahedralMap& map, int x, int y) {
  return glm::normalize(map.point_at(vec2(x, y) + 0.5F));
}

TEST_CASE("power and the sRGB curve agree with the C library") {
  for (const double x : {1e-9, 0.003, 0.5, 0.70711, 1.0, 1.9, 4000.0}) {
    for (const double exponent : {0.004, 1 / 2.4, 2.4}) {
      CHECK(power(x, exponent) == Approx(std::pow(x, exponent)).epsilon(1e-13));
    }
    CHECK(linear_of(static_cast<float>(x)) == Approx(reference::decode(x)).epsilon(1e-6));
  }
}

TEST_CASE("the mipmaps of an sRGB texture keep its light") {
  const int side = GENERATE(2, 3, 6);
  Image stripes({side, 1}, Rgba8(0));
  for (int x = 0; x < side; x += 2) stripes.at(x, 0) = Rgba8(255);
  const TexelsHandle texels = make_srgb_texture(stripes, TextureFormat::rgba, {})->texels;
  const Rgba8 mean = texels->image(texels->level_count() - 1).at(0, 0);
  CHECK(mean == (side == 3 ? Rgba8(213, 213, 213, 170) : Rgba8(188, 188, 188, 128)));
}

TEST_CASE("a texel of an sRGB mipmap has the mean light of the four that it covers") {
  std::minstd_rand random(1);
  Image noise({12, 8});
  for (Rgba8& texel : noise.pixels) texel = {random(), random(), random(), random()};
  const TexelsHandle texels = make_srgb_texture(noise, TextureFormat::rgba, {})->texels;
  const auto light_at = [&](int level, int x, int y) {
    return linear_of(vec4(texels->image(level).at(x, y)) / 255.0F);
  };
  for (int y = 0; y < noise.height; y += 2) {
    for (int x = 0; x < noise.width; x += 2) {
      const vec4 sum = light_at(0, x, y) + light_at(0, x + 1, y) + light_at(0, x, y + 1) +
                       light_at(0, x + 1, y + 1);
      const vec4 error = glm::abs(light_at(1, x / 2, y / 2) - sum / 4.0F);
      CHECK(glm::all(glm::lessThan(error, vec4(0.0045F))));  // half a level, at white
    }
  }
}

TEST_CASE("each border texel of an octahedral map is a neighbour on the sphere") {
  const OctahedralMap map =
      sample_sky([](const vec3& d) { return glm::normalize(d) + 1.0F; }, 32, 1);
  float widest = 0;
  for (int y = -1; y < map.side; ++y) {
    for (int x = -1; x < map.side; ++x) {
      widest = std::max({widest, glm::distance(map.at(x, y), map.at(x + 1, y + 1)),
                         glm::distance(map.at(x + 1, y), map.at(x, y + 1))});
    }
  }
  CHECK(widest < 0.28F);
}

TEST_CASE("a uniform sky stays uniform at every roughness") {
  const vec3 color = GENERATE(vec3(0), vec3(0.25F, 1, 3000));
  const Environment environment(sample_sky([&](const vec3&) { return color; }, 32, 1), 32);
  for (int level = 0; level < Environment::level_count; ++level) {
    const std::vector<vec3>& texels = environment.specular(level).texels;
    CHECK(std::ranges::all_of(texels, [&](const vec3& texel) {
      return glm::all(glm::lessThanEqual(glm::abs(texel - color), color * 1e-4F));
    }));
  }
}

TEST_CASE("a sun of one texel is blurred into the GGX lobe, without noise") {
  OctahedralMap night(256);
  const ivec2 place = GENERATE(ivec2(150, 100), ivec2(255, 40));
  night.at(place.x, place.y) = vec3(1e5F);
  const dvec3 sun = direction_of(night, place.x, place.y);
  const double flux =
      1e5 * std::pow(2.0 / 256, 2) / std::pow(glm::length(night.point_at(vec2(place) + 0.5F)), 3);
  const Environment environment(night, 128);

  for (const int level : {2, 4, 8}) {
    const double a2 = std::pow(level / 8.0, 4);
    const auto lobe = [&](double nl) { return 1 / std::pow((1 + nl) / 2 * (a2 - 1) + 1, 2); };
    const double total =
        reference::integrate({0, 0, 1}, 100, [&](const dvec3& l) { return dvec3(lobe(l.z)); }).x;
    const OctahedralMap& map = environment.specular(level);
    double worst = 0;
    for (int i = 0; i < map.side * map.side; ++i) {
      const double nl = glm::dot(sun, direction_of(map, i % map.side, i / map.side));
      if (nl < 0.05) continue;
      const double ratio = map.at(i % map.side, i / map.side).x / (flux * lobe(nl) * nl / total);
      worst = std::max(worst, std::abs(ratio - 1));
    }
    CAPTURE(level);
    CHECK(worst < 0.03);
  }
}

TEST_CASE("the albedo table holds the integrals of the lobes") {
  const int row = GENERATE(10, 20, 31);
  const int column = GENERATE(6, 16, 31);
  const double roughness = row / 31.0;
  const double nv = column / 31.0;
  const dvec3 n(0, 0, 1);
  const dvec3 v(std::sqrt(1 - nv * nv), 0, nv);
  const dvec3 expected = reference::integrate(n, 40, [&](const dvec3& l) {
    const reference::Directions at{n, v, l};
    const double grazing = reference::schlick(glm::dot(v, at.h()));
    const double specular = reference::specular_brdf(at, roughness);
    return dvec3(specular * (1 - grazing), specular * grazing,
                 reference::sheen_brdf(at, roughness));
  });
  CHECK(reference::largest(glm::abs(expected - dvec3(albedo_table()[row][column]))) < 0.01);
}

}  // namespace
}  // namespace rc::test
