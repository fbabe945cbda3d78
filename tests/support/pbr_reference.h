// glTF's material model in double precision, as its specification writes it.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "frame/pbr/pbr.h"

namespace rc::test::reference {

inline constexpr double pi = std::numbers::pi;

inline double decode(double x) {
  return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
}

inline dvec3 encode(dvec3 color) {
  for (int c = 0; c < 3; ++c) {
    const double x = std::clamp(color[c], 0.0, 1.0);
    color[c] = x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
  }
  return color;
}

inline double largest(const dvec3& v) { return std::max({v.x, v.y, v.z}); }

inline dvec3 neutral(dvec3 color) {
  const double x = -largest(-color);
  color -= x <= 0.08 ? x - x * x / 0.16 : 0.04;
  const double p = largest(color);
  if (p <= 0.76) return color;
  const double new_p = 1 - 0.24 * 0.24 / (p + 1 - 2 * 0.76);
  const double g = 1 / (0.15 * (p - new_p) + 1);
  return color * (new_p / p * g) + new_p * (1 - g);
}

struct Directions {
  dvec3 n, v, l;

  dvec3 h() const { return glm::normalize(l + v); }
  double nl() const { return glm::dot(n, l); }
  double nv() const { return glm::dot(n, v); }
  double nh() const { return glm::dot(n, h()); }
};

inline double specular_brdf(const Directions& at, double roughness) {
  const double a2 = std::pow(roughness, 4);
  const double d = a2 / (pi * std::pow(std::pow(at.nh(), 2) * (a2 - 1) + 1, 2));
  const auto masking = [&](double c) { return 1 / (c + std::sqrt(a2 + (1 - a2) * c * c)); };
  return d * masking(at.nl()) * masking(at.nv());
}

inline double sheen_brdf(const Directions& at, double roughness) {
  const double inverse = 1 / (roughness * roughness);
  const double d = (2 + inverse) * std::pow(1 - std::pow(at.nh(), 2), inverse / 2) / (2 * pi);
  return d / (4 * (at.nl() + at.nv() - at.nl() * at.nv()));
}

// Of value(l) * N.L over the hemisphere, by the midpoint rule.
inline dvec3 integrate(const dvec3& n, int rings, const std::function<dvec3(const dvec3&)>& value) {
  const dvec3 x = glm::normalize(glm::cross(n, dvec3(0.6, 0.8, 0.01)));
  const dvec3 y = glm::cross(n, x);
  const double step = pi / 2 / rings;
  dvec3 sum(0);
  for (int ring = 0; ring < rings; ++ring) {
    const double sine = std::sin((ring + 0.5) * step);
    const double cosine = std::cos((ring + 0.5) * step);
    for (int i = 0; i < 4 * rings; ++i) {
      const dvec3 l = (x * std::cos(i * step) + y * std::sin(i * step)) * sine + n * cosine;
      sum += value(l) * (cosine * sine * step * step);
    }
  }
  return sum;
}

inline double schlick(double cosine) { return std::pow(1 - cosine, 5); }

// Appendix B, with KHR_materials_ior and KHR_materials_specular.
inline dvec3 base_brdf(const PbrFactors& m, const Directions& at) {
  const dvec3 base(m.base_color);
  const double grazing = schlick(glm::dot(at.v, at.h()));
  const double specular = specular_brdf(at, m.roughness);
  const dvec3 f0 =
      glm::min(std::pow((1.0 - m.ior) / (1 + m.ior), 2) * dvec3(m.specular_color), 1.0);
  const dvec3 fresnel = double{m.specular} * (f0 + (1.0 - f0) * grazing);
  const dvec3 dielectric = (1 - largest(fresnel)) * base / pi + fresnel * specular;
  const dvec3 metal = specular * (base + (1.0 - base) * grazing);
  return glm::mix(dielectric, metal, double{m.metallic});
}

// Under a light of 1, with KHR_materials_sheen and KHR_materials_clearcoat.
inline dvec3 radiance(const PbrFactors& m, const Directions& at) {
  dvec3 brdf = base_brdf(m, at);
  if (m.sheen_color != vec3(0)) {
    const auto fibres = [&](const dvec3& l) {
      return dvec3(sheen_brdf({at.n, at.v, l}, m.sheen_roughness));
    };
    brdf = brdf * (1 - largest(m.sheen_color) * integrate(at.n, 12, fibres).x) +
           dvec3(m.sheen_color) * fibres(at.l);
  }
  const dvec3 within = pi * at.nl() * brdf + dvec3(m.emission);
  if (m.clearcoat == 0) return within;
  return glm::mix(within, dvec3(pi * at.nl() * specular_brdf(at, m.clearcoat_roughness)),
                  m.clearcoat * (0.04 + 0.96 * schlick(at.nv())));
}

}  // namespace rc::test::reference
