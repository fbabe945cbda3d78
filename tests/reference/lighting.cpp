#include "tests/reference/lighting.h"

namespace rc::reference {
namespace {

struct Reflectance {
  Color ambient, diffuse, specular, emission;
  double shininess;
};

// Section 2.14.3.
Reflectance reflectance_of(const Lighting& lighting, bool is_back, const Color& color) {
  using enum TrackedColor;
  const Material m =
      is_back ? lighting.back_material.value_or(lighting.material) : lighting.material;
  Reflectance k{Color(m.ambient), Color(dvec4(m.diffuse)), Color(m.specular), Color(m.emission),
                m.shininess};
  const TrackedColor tracked = lighting.color_material ? lighting.tracked[is_back] : none;
  if (tracked == ambient || tracked == ambient_and_diffuse) k.ambient = color;
  if (tracked == diffuse || tracked == ambient_and_diffuse) k.diffuse = color;
  if (tracked == specular) k.specular = color;
  if (tracked == emission) k.emission = color;
  return k;
}

// max(0, cosine)^exponent, where 0^0 is 1.
Interval lobe(Interval cosine, double exponent) {
  return {std::pow(std::max(cosine.lo, 0.0), exponent),
          std::pow(std::max(cosine.hi, 0.0), exponent)};
}

// Equations 2.4 and 2.5.
Interval attenuation_and_spot(const Light& light, const dvec3& to_light, double cosine_error) {
  const double d = glm::length(to_light);
  const double attenuation =
      light.position.w == 0 ? 1 : 1 / glm::dot(dvec3(light.attenuation), {1, d, d * d});
  if (!light.spot) return attenuation;
  const Interval cosine =
      widened(glm::dot(-unit(to_light), unit(light.spot->direction)), cosine_error);
  const Truth is_in_cone = is_positive(cosine - cos_degrees(light.spot->cutoff));
  return one_if(is_in_cone) * lobe(cosine, light.spot->exponent) * attenuation;
}

double fresnel(double c, double n) {
  const double g = std::sqrt(n * n + c * c - 1);
  return std::pow((g - c) / (g + c), 2) / 2 *
         (1 + std::pow((c * (g + c) - 1) / (c * (g - c) + 1), 2));
}

struct Directions {
  dvec3 n, l, v;
};

Color microfacet_highlight(const LightingModel& model, const Color& ks, const Directions& to,
                           double cosine_error) {
  constexpr double grazing = 1e-4;  // an implementation divides by no smaller cosine
  const dvec3 h = unit(to.l + to.v);
  const double nh = glm::dot(to.n, h), nl = glm::dot(to.n, to.l), nv = glm::dot(to.n, to.v);
  const double vh = glm::dot(to.v, h), m2 = std::pow(model.roughness, 2);
  if (nh < grazing) return {};
  const double d = std::exp((nh * nh - 1) / (nh * nh * m2)) / (4 * m2 * std::pow(nh, 4));
  const double g = std::min({1.0, 2 * nh * nv / vh, 2 * nh * nl / vh});
  Interval strength = widened(1, 4 * cosine_error / m2) * (d * g / nv);
  if (nl < grazing) strength = {0, 2 * d * nh / vh};
  const double f = fresnel(vh, model.ior), f0 = std::pow((model.ior - 1.0) / (model.ior + 1.0), 2);
  if (model.highlight == Highlight::cook_torrance) return ks * (strength * f);
  return lerp(ks, Color(1), Color(std::max(0.0, f - f0) / (1 - f0))) * strength;
}

// S, where N.L > 0.
Color highlight(const Shading& shading, const Reflectance& k, const Directions& to,
                double cosine_error) {
  const auto* model = std::get_if<LightingModel>(&shading);
  const Highlight kind = model != nullptr ? model->highlight : Highlight::blinn_phong;
  if (kind == Highlight::cook_torrance || kind == Highlight::color_shift) {
    return microfacet_highlight(*model, k.specular, to, cosine_error);
  }
  const double cosine = kind == Highlight::phong
                            ? glm::dot(2 * glm::dot(to.n, to.l) * to.n - to.l, to.v)
                            : glm::dot(to.n, unit(to.l + to.v));
  return k.specular * lobe(widened(cosine, cosine_error), k.shininess);
}

}  // namespace

bool lights_fragments(const Shading& shading) {
  const auto* model = std::get_if<LightingModel>(&shading);
  const Lighting* lighting = lighting_of(shading);
  return lighting != nullptr &&
         (lighting->lights->have_shadows() || (model != nullptr && model->per_pixel));
}

Lit light(const Shading& shading, const LitPoint& point, const Precision& precision) {
  const Lighting& lighting = *lighting_of(shading);
  const bool is_back = point.is_back && lighting.two_side;
  const Reflectance k = reflectance_of(lighting, is_back, point.color);
  const dvec3 n = is_back ? -point.normal : point.normal;
  const dvec3 v = lighting.local_viewer ? -unit(point.position) : dvec3(0, 0, 1);
  const double cosine_error = 16 * precision.arithmetic;

  Color primary = k.emission + k.ambient * Color(lighting.lights->ambient);
  Color specular;
  for (std::size_t i = 0; i < lighting.lights->sources.size(); ++i) {
    const Light& source = lighting.lights->sources[i];
    const dvec3 to_light = toward(source, point.position), l = unit(to_light);
    const Interval w = attenuation_and_spot(source, to_light, cosine_error);
    const Interval direct = source.shadow ? w * point.visibility[i] : w;
    const Interval nl = widened(glm::dot(n, l), cosine_error);
    primary = primary + k.ambient * Color(source.ambient) * w;
    if (nl.hi <= 0 || direct.hi == 0) continue;
    primary = primary + k.diffuse * Color(source.diffuse) * (direct * max(nl, 0));
    specular = specular + highlight(shading, k, {n, l, v}, cosine_error) * Color(source.specular) *
                              (direct * one_if(is_positive(nl)));
  }
  const auto* fixed = std::get_if<FixedFunction>(&shading);
  if (fixed != nullptr && !fixed->separate_specular) {
    return {clamped({primary + specular, k.diffuse.a}), {}};
  }
  return {clamped({primary, k.diffuse.a}), clamped({specular, 0})};
}

}  // namespace rc::reference
