#include "scenes/environment/contact_shadow.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <limits>
#include <utility>

namespace rc {
namespace {

constexpr int grid_side = ContactShadow::side;
constexpr int slab_count = 24;
constexpr int ray_count = 96;

// A bit for each cell, so that one shift moves a whole row along a ray.
using CellBits = std::array<std::bitset<grid_side>, grid_side>;

// How far a ray moves over the floor as it rises by 1: a Fibonacci spiral over a cone of 60
// degrees, weighted by the cosine.
vec2 slope_of_ray(int ray) {
  constexpr double golden_angle = 137.50776405;
  const double sine2 = 0.75 * (ray + 0.5) / ray_count;
  return glm::dvec2(cos_degrees(ray * golden_angle), sin_degrees(ray * golden_angle)) *
         std::sqrt(sine2 / (1 - sine2));
}

void add_shifted(const CellBits& slab, ivec2 shift, CellBits& blocked) {
  for (int z = std::max(0, -shift.y); z < std::min(grid_side, grid_side - shift.y); ++z) {
    const std::bitset<grid_side>& row = slab[z + shift.y];
    if (row.any()) blocked[z] |= shift.x >= 0 ? row >> shift.x : row << -shift.x;
  }
}

// With the binomial weights 1 4 6 4 1. Rows become columns, so that twice does both.
std::vector<float> blurred_and_transposed(const std::vector<float>& values) {
  std::vector<float> result(values.size());
  for (int row = 0; row < grid_side; ++row) {
    const auto at = [&](int x) {
      return values[row * grid_side + std::clamp(x, 0, grid_side - 1)];
    };
    for (int x = 0; x < grid_side; ++x) {
      result[x * grid_side + row] =
          (at(x - 2) + at(x + 2) + 4 * (at(x - 1) + at(x + 1)) + 6 * at(x)) / 16;
    }
  }
  return result;
}

}  // namespace

ContactShadow::ContactShadow(float reach)
    : reach_(reach), columns_(std::size_t{side} * side, {std::numeric_limits<float>::max(), -1}) {}

void ContactShadow::add_point(const vec3& point) {
  Column& column = columns_[static_cast<int>(point.z) * side + static_cast<int>(point.x)];
  column = {std::min(column.low, point.y), std::max(column.high, point.y)};
}

// Without its ends.
void ContactShadow::add_segment(const vec3& from, const vec3& to) {
  const vec3 span = to - from;
  const int steps = static_cast<int>(std::max(std::abs(span.x), std::abs(span.z))) + 1;
  for (int i = 1; i < steps; ++i) {
    add_point(from + span * (static_cast<float>(i) / static_cast<float>(steps)));
  }
}

// The edges count too, since a wall covers no cell's centre.
void ContactShadow::add_triangle(vec3 a, vec3 b, vec3 c) {
  if (a.z > b.z) std::swap(a, b);
  if (b.z > c.z) std::swap(b, c);
  if (a.z > b.z) std::swap(a, b);
  add_segment(a, b);
  add_segment(b, c);
  add_segment(a, c);
  const auto first_row_past = [](float z) { return static_cast<int>(std::floor(z + 0.5F)); };
  for (int row = first_row_past(a.z); row < first_row_past(c.z); ++row) {
    const float z = static_cast<float>(row) + 0.5F;
    const auto crossing = [z](const vec3& from, const vec3& to) {
      return glm::mix(from, to,
                      std::clamp((z - from.z) / std::max(to.z - from.z, 1e-6F), 0.0F, 1.0F));
    };
    add_segment(crossing(a, c), z < b.z ? crossing(a, b) : crossing(b, c));
  }
}

void ContactShadow::add(const Primitives& primitives, const mat4& to_cells) {
  // NaN too ends up within the grid.
  const auto held = [](float value, float most) { return value > 0 ? std::min(value, most) : 0; };
  std::vector<vec3> points(primitives.vertex_count);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const vec4 point = to_cells * primitives.attributes[attribute::position][i];
    points[i] = {held(point.x / point.w, side - 0.5F), held(point.y / point.w, 1e6F),
                 held(point.z / point.w, side - 0.5F)};
  }
  const auto corner = [&](std::size_t element) { return points[primitives.vertex_of(element)]; };
  for (std::size_t i = 0; i < primitives.element_count(); ++i) add_point(corner(i));
  if (primitives.topology != Topology::triangles) return;
  for (std::size_t i = 0; i < primitives.count(); ++i) {
    add_triangle(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2));
  }
}

std::vector<float> ContactShadow::occlusion() const {
  // Slabs are thinnest near the floor, where the shadow is sharp.
  const auto slab_at = [&](float height) { return std::sqrt(height / reach_) * slab_count; };
  std::vector<CellBits> slabs(slab_count);
  for (int i = 0; i < side * side; ++i) {
    const Column& column = columns_[i];
    if (column.low >= reach_) continue;
    const int last = static_cast<int>(std::min(slab_at(column.high), slab_count - 1.0F));
    for (int k = static_cast<int>(slab_at(column.low)); k <= last; ++k) {
      slabs[k][i / side].set(i % side);
    }
  }

  std::vector<float> lost(columns_.size());
  for (int ray = 0; ray < ray_count; ++ray) {
    const vec2 slope = slope_of_ray(ray);
    CellBits blocked{};
    for (int k = 0; k < slab_count; ++k) {
      const float middle = (static_cast<float>(k) + 0.5F) / slab_count;
      add_shifted(slabs[k], glm::round(slope * (reach_ * middle * middle)), blocked);
    }
    for (int z = 0; z < side; ++z) {
      if (blocked[z].none()) continue;
      for (int x = 0; x < side; ++x) lost[z * side + x] += blocked[z][x] ? 1.0F / ray_count : 0.0F;
    }
  }
  return blurred_and_transposed(blurred_and_transposed(lost));
}

}  // namespace rc
