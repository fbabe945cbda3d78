// The terms that `explain` gives for each light.
#include <algorithm>
#include <cmath>

#include "tests/raster/frames.h"
#include "tests/support/pbr_reference.h"

namespace rc::test {
namespace {

using raster::LightRecord;
using raster::LightTerm;

// In the plane y = 0, with that cosine to V, which is +z.
dvec3 at_cosine(double cosine) { return {std::sqrt(1 - cosine * cosine), 0, cosine}; }

dvec3 mirror_of_view(const dvec3& h) { return 2 * h.z * h - dvec3(0, 0, 1); }

std::shared_ptr<const Lights> lights_toward(const std::vector<dvec3>& directions) {
  Lights lights;
  for (const dvec3& l : directions) lights.sources.push_back({.position = vec4(l, 0)});
  return std::make_shared<const Lights>(std::move(lights));
}

Lighting shiny_under(const std::vector<dvec3>& directions) {
  return {lights_toward(directions), {.specular = vec3(1)}, false, false, /*local_viewer=*/false};
}

// Away from a block's first lane.
std::vector<LightRecord> lights_on(Shading shading, const dvec3& n) {
  MeshData mesh = square();
  mesh.normals.assign(4, n);
  const Frame frame = frame_of(ivec2(4), {draw_of(std::move(mesh), std::move(shading))});
  return raster::explain(frame, {3, 2}).samples.at(0).fragments.at(0).lights;
}

double term_of(const LightRecord& light, LightTerm term, int channel = 0) {
  const auto found = std::ranges::find(light.terms, term, &raster::TermRecord::term);
  REQUIRE(found != light.terms.end());
  return found->values.at(channel);
}

double microfacet_term(LightTerm term, const dvec3& n, const dvec3& l, float ior = 1.5F) {
  const LightingModel model{shiny_under({l}), Highlight::color_shift, true, 0.35F, ior};
  return term_of(lights_on(model, n).at(0), term);
}

auto six_digits(double value) { return Approx(value).epsilon(2e-5).margin(2e-6); }

}  // namespace

TEST_CASE("explain's D, F and t have the check values of the microfacet models") {
  const auto d = [](double nh) {
    return microfacet_term(LightTerm::D, {0, 0, 1}, mirror_of_view(at_cosine(nh)));
  };
  CHECK(d(1) == six_digits(2.040816));
  CHECK(d(0.95) == six_digits(1.037298));
  CHECK(d(0.8) == six_digits(0.050493));

  const auto at_peak = [](LightTerm term, float ior, double c) {
    return microfacet_term(term, at_cosine(c), mirror_of_view(at_cosine(c)), ior);
  };
  CHECK(at_peak(LightTerm::F, 1.5F, 1) == six_digits(0.04));
  CHECK(at_peak(LightTerm::F, 20, 1) == six_digits(0.818594));
  CHECK(at_peak(LightTerm::F, 20, 0.5) == six_digits(0.787204));
  CHECK(at_peak(LightTerm::t, 1.5F, 0.5) == six_digits(0.051236));
  CHECK(at_peak(LightTerm::t, 1.5F, 0.1) == six_digits(0.553742));
}

TEST_CASE("explain's cosines and G follow the formulas of each model, for each light") {
  // G is 1, and then set by N.L, and then by N.V.
  const auto [nv, lv] = GENERATE(table<double, double>({{0.9, 0.8}, {0.95, -0.2}, {0.1, 0.6}}));
  const reference::Directions at{at_cosine(nv), {0, 0, 1}, at_cosine(lv)};
  const double vh = at.h().z;
  const auto second_light = [&](Highlight highlight) {
    const auto lights = lights_on(LightingModel{shiny_under({-at.l, at.l}), highlight}, at.n);
    REQUIRE(lights.size() == 2);
    CHECK(lights[0].terms.size() == 1);
    CHECK(term_of(lights[0], LightTerm::n_dot_l) == six_digits(-at.nl()));
    CHECK(lights[1].light == 1);
    CHECK(term_of(lights[1], LightTerm::n_dot_l) == six_digits(at.nl()));
    return lights[1];
  };
  CHECK(term_of(second_light(Highlight::phong), LightTerm::r_dot_v) ==
        six_digits((2 * at.nl() * at.n - at.l).z));
  CHECK(term_of(second_light(Highlight::blinn_phong), LightTerm::n_dot_h) == six_digits(at.nh()));
  const LightRecord metal = second_light(Highlight::cook_torrance);
  CHECK(term_of(metal, LightTerm::n_dot_v) == six_digits(nv));
  CHECK(term_of(metal, LightTerm::v_dot_h) == six_digits(vh));
  CHECK(term_of(metal, LightTerm::G) ==
        six_digits(std::min({1.0, 2 * at.nh() * nv / vh, 2 * at.nh() * at.nl() / vh})));
}

TEST_CASE("explain's terms of pbr multiply out to each layer's BRDF") {
  const reference::Directions at{at_cosine(0.6), {0, 0, 1}, at_cosine(-0.1)};
  Pbr pbr{.lights = lights_toward({at.l}), .local_viewer = false};
  pbr.factors = {.base_color = {0.9F, 0.5F, 0.1F, 1},
                 .metallic = 1,
                 .roughness = 0.5F,
                 .clearcoat = 1,
                 .clearcoat_roughness = 0.25F,
                 .sheen_color = vec3(1),
                 .sheen_roughness = 0.75F};
  const std::vector<LightRecord> layers = lights_on(pbr, at.n);
  REQUIRE(layers.size() == 3);
  const auto brdf = [&](raster::PbrLayer layer) {
    const LightRecord& light = *std::ranges::find(layers, layer, &LightRecord::layer);
    return term_of(light, LightTerm::D) * term_of(light, LightTerm::G) / (4 * at.nl() * at.nv());
  };
  const auto four_digits = [](double value) { return Approx(value).epsilon(1e-4); };
  CHECK(brdf(raster::PbrLayer::base) == four_digits(reference::specular_brdf(at, 0.5)));
  CHECK(brdf(raster::PbrLayer::sheen) == four_digits(reference::sheen_brdf(at, 0.75)));
  CHECK(brdf(raster::PbrLayer::clearcoat) == four_digits(reference::specular_brdf(at, 0.25)));
  CHECK(term_of(layers[0], LightTerm::F, 2) ==
        six_digits(0.1 + 0.9 * reference::schlick(at.h().z)));
  CHECK(term_of(layers[2], LightTerm::F) == six_digits(0.04 + 0.96 * reference::schlick(at.nv())));
}

TEST_CASE("explain gives per-vertex lighting's terms at the triangle's vertices") {
  const bool shows_back = GENERATE(false, true);
  MeshData mesh = square();
  const std::array cosines{0.9, 0.5, 0.7, 0.2};
  for (const double cosine : cosines) mesh.normals.emplace_back(at_cosine(cosine));
  Lighting lighting = shiny_under({{0, 0, 1}});
  lighting.two_side = true;
  Draw draw = draw_of(std::move(mesh), FixedFunction{.lighting = lighting});
  if (shows_back) draw.state.edit().polygons.front_face = FrontFace::cw;

  const auto history = raster::explain(frame_of(ivec2(4), {draw}), {0, 0});
  const std::vector<LightRecord>& lights = history.samples.at(0).fragments.at(0).lights;
  REQUIRE(lights.size() == 3);
  for (int corner = 0; corner < 3; ++corner) {
    const std::uint32_t vertex = std::array{0, 2, 3}[corner];
    CHECK(lights[corner].vertex == vertex);
    CHECK(term_of(lights[corner], LightTerm::n_dot_l) ==
          six_digits(shows_back ? -cosines[vertex] : cosines[vertex]));
  }
}

}  // namespace rc::test
