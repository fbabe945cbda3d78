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
  dvec3 tangent{1, 0, 0};  // the mesh's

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

// KHR_materials_anisotropy, with Smith's separable term for the same distribution.
inline double anisotropic_brdf(const PbrFactors& m, const Directions& at) {
  const double angle = m.anisotropy_rotation * pi / 180;
  const dvec3 direction =
      std::cos(angle) * at.tangent + std::sin(angle) * glm::normalize(glm::cross(at.n, at.tangent));
  const dvec3 b = glm::normalize(glm::cross(at.n, direction));
  const dvec3 t = glm::cross(b, at.n);
  const double alpha_b = std::pow(m.roughness, 2);
  const double alpha_t = glm::mix(alpha_b, 1.0, std::pow(m.anisotropy, 2));
  const double spread = std::pow(glm::dot(at.h(), t) / alpha_t, 2) +
                        std::pow(glm::dot(at.h(), b) / alpha_b, 2) + std::pow(at.nh(), 2);
  const auto masking = [&](const dvec3& w) {
    const double c = glm::dot(at.n, w);
    return 1 / (c + std::hypot(alpha_t * glm::dot(t, w), alpha_b * glm::dot(b, w), c));
  };
  return masking(at.l) * masking(at.v) / (pi * alpha_t * alpha_b * spread * spread);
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

// KHR_materials_iridescence. `opd` is in nanometres.
inline dvec3 sensitivity(double opd, const dvec3& shift) {
  const double phase = 2 * pi * opd * 1e-9;
  const auto fit = [&](double value, double position, double variance, double offset) {
    return value * std::sqrt(2 * pi * variance) * std::cos(position * phase + offset) *
           std::exp(-phase * phase * variance) / 1.0685e-7;
  };
  const double x =
      fit(5.4856e-13, 1.6810e6, 4.3278e9, shift.x) + fit(9.7470e-14, 2.2399e6, 4.5282e9, shift.x);
  const double y = fit(4.4201e-13, 1.7953e6, 9.3046e9, shift.y);
  const double z = fit(5.2481e-13, 2.2084e6, 6.6121e9, shift.z);
  return x * dvec3(3.2404542, -0.9692660, 0.0556434) +
         y * dvec3(-1.5371385, 1.8760108, -0.2040259) + z * dvec3(-0.4985314, 0.0415560, 1.0572252);
}

inline dvec3 iridescent_fresnel(const PbrFactors& m, const dvec3& base_f0, double cos1) {
  const double ior = m.iridescence_ior;
  const double cos2 = std::cos(std::asin(std::sin(std::acos(cos1)) / ior));
  const auto fresnel = [](double from, double to, double cosine) {
    return glm::mix(std::pow((to - from) / (to + from), 2), 1.0, schlick(cosine));
  };
  const double r12 = fresnel(1, ior, cos1);
  dvec3 r23, phi;
  for (int c = 0; c < 3; ++c) {
    const double root = std::sqrt(std::min(base_f0[c], 0.9999));
    const double base_ior = (1 + root) / (1 - root);
    r23[c] = fresnel(ior, base_ior, cos2);
    phi[c] = pi + (base_ior < ior ? pi : 0);
  }
  const dvec3 r123 = glm::clamp(r12 * r23, 1e-5, 0.9999);
  const dvec3 rs = std::pow(1 - r12, 2) * r23 / (1.0 - r123);
  dvec3 sum = r12 + rs;
  dvec3 amplitude = rs - (1 - r12);
  for (const double order : {1, 2}) {
    amplitude *= glm::sqrt(r123);
    sum += amplitude * 2.0 *
           sensitivity(order * 2 * ior * m.iridescence_thickness * cos2, order * phi);
  }
  return glm::max(sum, 0.0);
}

// With KHR_materials_ior and KHR_materials_specular.
inline dvec3 dielectric_fresnel(const PbrFactors& m, double nv, double vh) {
  const dvec3 f0 =
      glm::min(std::pow((1.0 - m.ior) / (1 + m.ior), 2) * dvec3(m.specular_color), 1.0);
  return glm::mix(double{m.specular} * (f0 + (1.0 - f0) * schlick(vh)),
                  iridescent_fresnel(m, double{m.specular} * f0, nv), double{m.iridescence});
}

// What the surface and the volume leave of the light that is not reflected.
inline dvec3 transmittance(const PbrFactors& m) {
  const dvec3 sigma = -glm::log(dvec3(m.attenuation_color)) / double{m.attenuation_distance};
  return dvec3(m.base_color) * ((1.0 - m.metallic) * m.transmission) *
         glm::exp(-sigma * double{m.thickness});
}

// KHR_materials_transmission, for a light behind the surface, and an ior from 1.5 up.
inline dvec3 btdf(const PbrFactors& m, Directions at) {
  at.l -= 2 * at.nl() * at.n;
  return transmittance(m) * specular_brdf(at, m.roughness) *
         (1 - largest(dielectric_fresnel(m, at.nv(), glm::dot(at.v, at.h()))));
}

// Appendix B.
inline dvec3 base_brdf(const PbrFactors& m, const Directions& at) {
  const dvec3 base(m.base_color);
  const double vh = glm::dot(at.v, at.h());
  const double specular =
      m.anisotropy > 0 ? anisotropic_brdf(m, at) : specular_brdf(at, m.roughness);
  const dvec3 fresnel = dielectric_fresnel(m, at.nv(), vh);
  const dvec3 dielectric =
      (1 - largest(fresnel)) * (1 - m.transmission) * base / pi + fresnel * specular;
  const dvec3 metal =
      specular * glm::mix(base + (1.0 - base) * schlick(vh), iridescent_fresnel(m, base, at.nv()),
                          double{m.iridescence});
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
