#include "frame/pbr/albedo.h"

#include <algorithm>
#include <cmath>

namespace rc {
namespace {

constexpr int lattice_points = 144;

struct LatticePoint {
  float height;  // from 0 to 1
  vec2 around;   // on half of the unit circle, since the lobes are symmetric
};
using Lattice = std::array<LatticePoint, lattice_points>;

Lattice fibonacci_lattice() {
  Lattice lattice;
  for (int i = 0; i < lattice_points; ++i) {
    const double angle = (i * 89 % lattice_points + 0.5) * 180 / lattice_points;
    lattice[i] = {(static_cast<float>(i) + 0.5F) / lattice_points,
                  vec2(cos_degrees(angle), sin_degrees(angle))};
  }
  return lattice;
}

// Samples the visible normals through spherical caps (Dupuy and Benyoub, 2023).
vec2 specular_albedo(const Lattice& lattice, const vec3& v, float alpha) {
  const vec3 stretch(alpha, alpha, 1);
  const vec3 stretched_v = glm::normalize(v * stretch);
  vec2 sum(0);
  for (const LatticePoint& point : lattice) {
    const float z = point.height * (1 + stretched_v.z) - stretched_v.z;
    const vec3 on_cap(point.around * std::sqrt(1 - z * z), z);
    const vec3 h = glm::normalize((on_cap + stretched_v) * stretch);
    const float vh = glm::dot(v, h);
    const float nl = std::max(2 * vh * h.z - v.z, 0.0F);
    const float root = std::sqrt(alpha * alpha + (1 - alpha * alpha) * nl * nl);
    const float unshadowed = nl > 0 ? 2 * nl / (nl + root) : 0;
    const float squared = (1 - vh) * (1 - vh);
    const float schlick = squared * squared * (1 - vh);
    sum += vec2(1 - schlick, schlick) * unshadowed;
  }
  return sum / float{lattice_points};
}

// Half vectors, with the density of the Charlie distribution times N.H.
std::array<vec3, lattice_points> sheen_normals(const Lattice& lattice, float alpha) {
  std::array<vec3, lattice_points> normals;
  std::ranges::transform(lattice, normals.begin(), [&](const LatticePoint& point) {
    const double sine = power(point.height, alpha / (2 * alpha + 1));
    return vec3(point.around * static_cast<float>(sine), std::sqrt(1 - sine * sine));
  });
  return normals;
}

float sheen_albedo(const std::array<vec3, lattice_points>& normals, const vec3& v) {
  float sum = 0;
  for (const vec3& h : normals) {
    const float vh = glm::dot(v, h);
    const float nl = std::max(2 * vh * h.z - v.z, 0.0F);
    sum += nl * vh / (h.z * (nl + v.z - nl * v.z));
  }
  return std::clamp(sum / lattice_points, 0.0F, 1.0F);
}

AlbedoTable integrate_albedos() {
  const Lattice lattice = fibonacci_lattice();
  const auto fraction = [](int i) { return static_cast<float>(i) / (albedo_table_side - 1); };
  AlbedoTable table;
  for (int row = 0; row < albedo_table_side; ++row) {
    const float roughness = fraction(row);
    const float sheen_roughness = std::max(roughness, least_sheen_roughness);
    const auto normals = sheen_normals(lattice, sheen_roughness * sheen_roughness);
    for (int column = 0; column < albedo_table_side; ++column) {
      const float nv = std::max(fraction(column), 0.005F);
      const vec3 v(std::sqrt(1 - nv * nv), 0, nv);
      table[row][column] =
          vec3(specular_albedo(lattice, v, roughness * roughness), sheen_albedo(normals, v));
    }
  }
  return table;
}

}  // namespace

const AlbedoTable& albedo_table() {
  static const AlbedoTable table = integrate_albedos();
  return table;
}

}  // namespace rc
