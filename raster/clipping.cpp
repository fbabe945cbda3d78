#include "raster/clipping.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace rc::raster {
namespace {

struct Corner {
  dvec4 clip;
  dvec4 eye;
  dvec3 weights;                         // of the triangle's vertices
  std::optional<WindowPosition> inside;  // of a vertex that the vertex pass found inside
};

struct Polygon {
  std::array<Corner, 3 + ClippedTriangle::most_planes> corners;
  std::size_t count = 0;

  // Rounding can make a sliver cross a plane more than twice. The extra corners have no area.
  void add(const Corner& corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
};

// `from` is always the inner end, so the two triangles on an edge find the same point.
Corner between(const Corner& from, const Corner& to, double t) {
  return {from.clip + (to.clip - from.clip) * t, from.eye + (to.eye - from.eye) * t,
          from.weights + (to.weights - from.weights) * t};
}

// Sutherland and Hodgman's algorithm, for one plane.
void clip_to_plane(Polygon& polygon, const dvec4& plane, dvec4 Corner::*space) {
  std::array<double, 3 + ClippedTriangle::most_planes> distances{};
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Corner& corner = polygon.corners[i];
    const double distance = glm::dot(plane, corner.*space);
    // Unclipped neighbours use such a vertex, so it must stay whatever double precision thinks.
    distances[i] = corner.inside ? std::max(distance, 0.0) : distance;
  }
  if (std::ranges::min(distances) >= 0) return;

  const Polygon whole = polygon;
  polygon.count = 0;
  for (std::size_t i = 0; i < whole.count; ++i) {
    if (distances[i] >= 0) polygon.add(whole.corners[i]);
    std::size_t inner = i;
    std::size_t outer = (i + 1) % whole.count;
    if (distances[inner] < distances[outer]) std::swap(inner, outer);
    if (distances[inner] > 0 && distances[outer] < 0) {
      const double t = distances[inner] / (distances[inner] - distances[outer]);
      polygon.add(between(whole.corners[inner], whole.corners[outer], t));
    }
  }
}

WindowPosition to_window(const dvec4& clip, const Geometry& geometry) {
  const dvec3 limit(geometry.guard_band, 1);
  const dvec3 ndc = glm::clamp(dvec3(clip) / clip.w, -limit, limit);
  const auto snap = [](double position, int size) {
    return static_cast<std::int32_t>(std::lrint(((position + 1) * size - 1) * (subpixels / 2.0)));
  };
  return {snap(ndc.x, geometry.size.x), snap(-ndc.y, geometry.size.y),
          static_cast<float>((ndc.z + 1) * (max_depth / 2.0)),
          std::bit_cast<std::int32_t>(static_cast<float>(std::min(1 / clip.w, 1e38)))};
}

template <class Element>
Slot weighted_sum(const std::array<Slot, 3>& slots, const dvec3& weights) {
  using Elements = std::array<Element, sizeof(Slot) / sizeof(Element)>;
  const auto values = std::bit_cast<std::array<Elements, 3>>(slots);
  Elements sum{};
  for (std::size_t i = 0; i < sum.size(); ++i) {
    const double value = glm::dot(weights, dvec3(values[0][i], values[1][i], values[2][i]));
    sum[i] = static_cast<Element>(std::is_integral_v<Element> ? value + 0.5 : value);
  }
  return std::bit_cast<Slot>(sum);
}

void write_varyings(const DrawPlan& plan, const std::array<const Slot*, 3>& vertices,
                    const dvec3& weights, Slot* out) {
  for (std::size_t slot = 1; slot < plan.slots_per_vertex(); ++slot) {
    const std::array<Slot, 3> values{vertices[0][slot], vertices[1][slot], vertices[2][slot]};
    if (plan.varyings[slot - 1].kind > Varying::back_colors) {
      out[slot] = weighted_sum<float>(values, weights);
    } else {
      out[slot] = plan.is_flat ? values[2] : weighted_sum<std::int16_t>(values, weights);
    }
  }
}

}  // namespace

ClippedTriangle clip_triangle(Geometry& geometry, const DrawPlan& plan, std::uint32_t triangle) {
  const Draw& draw = *plan.draw;
  const std::uint32_t stride = plan.slots_per_vertex();
  std::array<const Slot*, 3> vertices{};
  Polygon polygon;
  for (int i = 0; i < 3; ++i) {
    const std::uint32_t index = draw.mesh->indices[std::size_t{triangle} * 3 + i];
    vertices[i] = geometry.slots.data() + plan.first_slot + index * stride;
    const dvec4 eye = dmat4(draw.modelview) * dvec4(draw.mesh->positions[index], 1);
    const auto window = std::bit_cast<WindowPosition>(*vertices[i]);
    polygon.add({dmat4(draw.projection) * eye, eye, glm::dmat3(1)[i],
                 window.needs_clipping() ? std::nullopt : std::optional(window)});
  }
  const dvec3 limit(geometry.guard_band, 1);
  for (const int axis : {2, 0, 1}) {
    for (const double side : {1, -1}) {
      dvec4 plane(0, 0, 0, limit[axis]);
      plane[axis] = side;
      clip_to_plane(polygon, plane, &Corner::clip);
    }
  }
  for (const vec4& plane : draw.clip_planes) clip_to_plane(polygon, plane, &Corner::eye);

  const std::span corners(polygon.corners.data(), polygon.count);
  const auto is_at_eye = [](const Corner& corner) { return !corner.inside && corner.clip.w <= 0; };
  if (corners.size() < 3 || std::ranges::any_of(corners, is_at_eye)) return {};
  const std::size_t first = geometry.slots_used.fetch_add(corners.size() * stride);
  if (first + corners.size() * stride > geometry.slots.size()) return {};

  ClippedTriangle fan;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corner& corner = corners[i];
    const auto slot = static_cast<std::uint32_t>(first + i * stride);
    Slot* out = geometry.slots.data() + slot;
    *out = std::bit_cast<Slot>(corner.inside ? *corner.inside : to_window(corner.clip, geometry));
    write_varyings(plan, vertices, corner.weights, out);
    if (i < 2) continue;
    std::ranges::copy(std::array{static_cast<std::uint32_t>(first), slot - stride, slot},
                      &fan.corners[3 * fan.count++]);
  }
  return fan;
}

}  // namespace rc::raster
