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

// A row of the table is integrated at once, in loops without branches that the compiler vectorises.
using RowFloats = std::array<float, albedo_table_side>;

float fraction_of_table(int i) { return static_cast<float>(i) / (albedo_table_side - 1); }

// A direction for each column, in the plane y = 0.
struct RowDirections {
  RowFloats x{}, z{};

  vec3 operator[](int column) const { return {x[column], 0, z[column]}; }
  void set(int column, const vec3& direction) {
    x[column] = direction.x;
    z[column] = direction.z;
  }
};

RowDirections view_directions() {
  RowDirections views;
  for (int i = 0; i < albedo_table_side; ++i) {
    const float nv = std::max(fraction_of_table(i), 0.005F);
    views.set(i, {std::sqrt(1 - nv * nv), 0, nv});
  }
  return views;
}

// N.L of the light that h reflects toward v, or 0 if that is below the horizon.
float reflected_cosine(const vec3& v, const vec3& h) {
  const float nl = 2 * glm::dot(v, h) * h.z - v.z;
  return (nl + std::abs(nl)) / 2;
}

struct SpecularSums {
  RowFloats of_f0{}, of_f90{};
};

// Samples the visible normals through spherical caps (Dupuy and Benyoub, 2023).
SpecularSums sum_specular(const Lattice& lattice, const RowDirections& views, float alpha) {
  const vec3 stretch(alpha, alpha, 1);
  RowDirections stretched;
  for (int i = 0; i < albedo_table_side; ++i) stretched.set(i, glm::normalize(views[i] * stretch));
  SpecularSums sums;
  for (const LatticePoint& point : lattice) {
    for (int i = 0; i < albedo_table_side; ++i) {
      const float z = point.height * (1 + stretched.z[i]) - stretched.z[i];
      const vec3 on_cap(point.around * std::sqrt(1 - z * z), z);
      const vec3 h = glm::normalize((on_cap + stretched[i]) * stretch);
      const float nl = reflected_cosine(views[i], h);
      const float root = std::sqrt(alpha * alpha + (1 - alpha * alpha) * nl * nl);
      const float unshadowed = 2 * nl / (nl + root + 1e-30F);  // a mirror may have 0 / 0
      const float grazing = 1 - glm::dot(views[i], h);
      const float schlick = (grazing * grazing) * (grazing * grazing) * grazing;
      sums.of_f0[i] += (1 - schlick) * unshadowed;
      sums.of_f90[i] += schlick * unshadowed;
    }
  }
  return sums;
}

// Samples half vectors, with the density of the Charlie distribution times N.H.
RowFloats sum_sheen(const Lattice& lattice, const RowDirections& views, float alpha) {
  RowFloats sums{};
  for (const LatticePoint& point : lattice) {
    const double sine = power(point.height, alpha / (2 * alpha + 1));
    const vec3 h(point.around * static_cast<float>(sine), std::sqrt(1 - sine * sine));
    for (int i = 0; i < albedo_table_side; ++i) {
      const vec3 v = views[i];
      const float nl = reflected_cosine(v, h);
      sums[i] += nl * glm::dot(v, h) / (h.z * (nl + v.z - nl * v.z));
    }
  }
  return sums;
}

AlbedoTable integrate_albedos() {
  const Lattice lattice = fibonacci_lattice();
  const RowDirections views = view_directions();
  AlbedoTable table;
  for (int row = 0; row < albedo_table_side; ++row) {
    const float roughness = fraction_of_table(row);
    const float sheen_roughness = std::max(roughness, least_sheen_roughness);
    const SpecularSums specular = sum_specular(lattice, views, roughness * roughness);
    const RowFloats sheen = sum_sheen(lattice, views, sheen_roughness * sheen_roughness);
    for (int i = 0; i < albedo_table_side; ++i) {
      const vec3 mean =
          vec3(specular.of_f0[i], specular.of_f90[i], sheen[i]) / float{lattice_points};
      table[row][i] = {mean.x, mean.y, std::clamp(mean.z, 0.0F, 1.0F)};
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
