#include <cmath>

#include "tests/raster/frames.h"

namespace rc::test {
namespace {

struct Cosines {
  double nh, nv, nl;
};

// The highlight S at a point with these cosines, where the material's specular colour is `ks`. The
// light is dimmed so that S up to `most` can be told.
double highlight_at(Cosines c, LightingModel model, float ks = 1, float most = 4) {
  // V is +z, and H lies in the xz plane. N.V + N.L = 2 N.H V.H then fixes V.H.
  const double vh = (c.nv + c.nl) / (2 * c.nh);
  const dvec3 half(std::sqrt(std::max(0.0, 1 - vh * vh)), 0, vh);
  const double x = half.x == 0 ? 0 : (c.nh - c.nv * vh) / half.x;
  const vec3 normal(x, std::sqrt(std::max(0.0, 1 - x * x - c.nv * c.nv)), c.nv);
  const Light light{.position = vec4(2 * vh * half - dvec3(0, 0, 1), 0),
                    .specular = vec3(1 / most)};
  model.lighting.lights = std::make_shared<Lights>(Lights{.sources = {light}});
  model.lighting.material.specular = vec3(ks);

  MeshData mesh = square();
  mesh.normals.assign(4, normal);
  Draw draw = draw_of(mesh, model);
  draw.modelview[3][2] = -10;
  draw.projection[2][2] = 0.01F;
  return most * only_fragment(draw).specular_color.value().r;
}

// With this index of refraction, F is 1.
const LightingModel mirror_facets{.highlight = Highlight::cook_torrance, .ior = 1e6F};
constexpr double peak_d = 2.040816;

auto close_to(double value) { return Approx(value).margin(2e-4); }

}  // namespace

TEST_CASE("the microfacet distribution has its check values") {
  const auto [nh, d] =
      GENERATE(table<double, double>({{1, peak_d}, {0.95, 1.037298}, {0.8, 0.050493}}));
  CHECK(highlight_at({nh, nh, nh}, mirror_facets) * nh == close_to(d));
}

TEST_CASE("the Fresnel term has its check values") {
  const auto [ior, c, f] = GENERATE(
      table<float, double, double>({{1.5F, 1, 0.04}, {20, 1, 0.818594}, {20, 0.5, 0.787204}}));
  const LightingModel model{.highlight = Highlight::cook_torrance, .ior = ior};
  CHECK(highlight_at({1, c, c}, model) * c / peak_d == close_to(f));
}

TEST_CASE("the geometric term has its check values") {
  const auto [nv, nl, vh, g] = GENERATE(
      table<double, double, double, double>({{0.2, 0.8, 0.7, 0.514286}, {0.8, 0.1, 0.6, 0.3}}));
  // No three directions have all four cosines, but G times V.H is the same at any V.H.
  const double real_vh = (nv + nl) / (2 * 0.9);
  const double d = highlight_at({0.9, 0.9, 0.9}, mirror_facets) * 0.9;
  CHECK(highlight_at({0.9, nv, nl}, mirror_facets) * nv / d * real_vh / vh ==
        Approx(g).margin(1e-3));
}

TEST_CASE("the colour shift has its check values") {
  const auto [c, t] = GENERATE(table<double, double>({{0.5, 0.051236}, {0.1, 0.553742}}));
  const LightingModel model{.highlight = Highlight::color_shift, .ior = 1.5F};
  CHECK(highlight_at({1, c, c}, model, 0, 16) * c / peak_d == close_to(t));
}

TEST_CASE("highlights are powers of their cosines") {
  const float shininess = GENERATE(0.0F, 0.5F, 1.0F, 10.0F, 128.0F);
  const double cosine = GENERATE(0.75, 0.9, 0.99, 0.999);
  LightingModel model;
  model.lighting.material.shininess = shininess;
  const auto expected = [&](double base) { return Approx(std::pow(base, shininess)).margin(1e-3); };
  CHECK(highlight_at({cosine, cosine, cosine}, model) == expected(cosine));
  model.highlight = Highlight::phong;
  CHECK(highlight_at({cosine, cosine, cosine}, model) == expected(2 * cosine * cosine - 1));
}

TEST_CASE("a light behind the surface gives no highlight") {
  const auto highlight = static_cast<Highlight>(GENERATE(range(0, 4)));
  CHECK(highlight_at({0.7, 0.9, -0.1}, {.highlight = highlight}) == 0);
}

}  // namespace rc::test
