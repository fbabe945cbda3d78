#include "raster/clipping.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace rc::raster {
namespace {

using Distances = std::array<double, ClippedPrimitive::most_vertices>;

// Rounding can make a sliver cross a plane more than twice. The extra vertices have no area.
void add(ClippedPrimitive& primitive, const ClipVertex& vertex) {
  if (primitive.count < primitive.vertices.size()) primitive.vertices[primitive.count++] = vertex;
}

// `from` is always the inner end, so the two triangles on an edge find the same point.
ClipVertex between(const ClipVertex& from, const ClipVertex& to, double t) {
  return {from.clip + (to.clip - from.clip) * t, from.eye + (to.eye - from.eye) * t,
          from.weights + (to.weights - from.weights) * t, nullptr, true};
}

// Sutherland and Hodgman's algorithm. A line is a polygon that isn't closed.
template <class DistanceOf>
void clip_to_plane(ClippedPrimitive& primitive, bool is_closed, bool is_own,
                   const DistanceOf& distance_of) {
  Distances distances;
  double least = 0;
  for (std::size_t i = 0; i < primitive.count; ++i) {
    const ClipVertex& vertex = primitive.vertices[i];
    const double distance = distance_of(vertex);
    // Unclipped neighbours use such a vertex, so it must stay whatever double precision thinks.
    distances[i] = vertex.inside != nullptr ? std::max(distance, 0.0) : distance;
    least = std::min(least, distances[i]);
  }
  if (least >= 0) return;

  ClippedPrimitive whole;
  whole.count = std::exchange(primitive.count, 0);
  std::copy_n(primitive.vertices.begin(), whole.count, whole.vertices.begin());
  for (std::size_t i = 0; i < whole.count; ++i) {
    if (distances[i] >= 0) add(primitive, whole.vertices[i]);
    if (i + 1 == whole.count && !is_closed) break;
    std::size_t inner = i;
    std::size_t outer = (i + 1) % whole.count;
    if (distances[inner] < distances[outer]) std::swap(inner, outer);
    if (distances[inner] > 0 && distances[outer] < 0) {
      const double t = distances[inner] / (distances[inner] - distances[outer]);
      ClipVertex crossing = between(whole.vertices[inner], whole.vertices[outer], t);
      // As in Mesa, a cut along one of the draw's own planes shows, and one along the view's not.
      crossing.starts_edge = inner == i ? is_own : whole.vertices[i].starts_edge;
      add(primitive, crossing);
    }
  }
}

WindowPosition to_window(const dvec4& clip, const ViewportPlan& viewport) {
  const glm::dvec2 z =
      viewport.clips_depth ? glm::dvec2(viewport.lowest_z, 1) : glm::dvec2(-1e20, 1e20);
  const dvec3 ndc = glm::clamp(dvec3(clip) / clip.w, dvec3(-viewport.guard_band, z[0]),
                               dvec3(viewport.guard_band, z[1]));
  const auto snap = [&](double position, int axis) {
    const double half_pixels = (position + 1) * viewport.size[axis] - 1;
    return static_cast<std::int32_t>(std::lrint(half_pixels * (subpixels / 2.0))) +
           viewport.corner[axis] * subpixels;
  };
  return {snap(ndc.x, 0), snap(-ndc.y, 1),
          static_cast<float>((ndc.z - viewport.lowest_z) * viewport.depth_scale + viewport.near),
          std::bit_cast<std::int32_t>(static_cast<float>(std::min(1 / clip.w, 1e38)))};
}

// A line that is cut at the right, level with a pixel's centre, ends on the corner of that pixel's
// diamond. It has to go on a little, or it would leave a gap in the last column.
WindowPosition place_cut(const DrawPlan& draw, const ClipVertex& vertex) {
  WindowPosition at = to_window(vertex.clip, draw.viewport);
  const StatePlan& state = *draw.state;
  const bool has_diamonds = state.faces[0].shape == PolygonMode::line &&
                            state.faces[1].shape == PolygonMode::line && !state.is_multisampled &&
                            !state.lines.smooth;
  const int right = (draw.viewport.corner.x + draw.viewport.size.x) * subpixels - subpixels / 2;
  if (has_diamonds && !vertex.starts_edge && at.x == right && at.y % subpixels == 0) ++at.x;
  return at;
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

}  // namespace

ClippedPrimitive clip_primitive(const ShadedPrimitive& input, const DrawPlan& draw) {
  const ViewportPlan& viewport = draw.viewport;
  const StatePlan& state = *draw.state;
  const std::size_t size = input.count;
  ClippedPrimitive primitive;
  for (std::size_t i = 0; i < size; ++i) {
    const auto& [clip, eye, slots] = input.vertices[i];
    std::fill(primitive.sources.begin() + i, primitive.sources.end(), slots);
    const bool is_inside = !std::bit_cast<WindowPosition>(*slots).needs_clipping();
    add(primitive, {clip, eye, glm::dmat3(1)[static_cast<int>(i)], is_inside ? slots : nullptr,
                    (input.edges >> i & 1) != 0});
  }
  const dvec3 limit(viewport.guard_band, 1);
  for (const int axis : {2, 0, 1}) {
    for (const double side : {1, -1}) {
      if (axis == 2 && !viewport.clips_depth) continue;
      dvec4 plane(0, 0, 0, axis == 2 && side == 1 ? -viewport.lowest_z : limit[axis]);
      plane[axis] = side;
      clip_to_plane(primitive, size == 3, false,
                    [&](const ClipVertex& v) { return glm::dot(plane, v.clip); });
    }
  }
  for (int k = 0; k < state.distance_count(); ++k) {
    clip_to_plane(primitive, size == 3, true, [&](const ClipVertex& v) {
      if (!state.vertex_shader) return glm::dot(dvec4(state.uniforms.clip_planes[k]), v.eye);
      const auto at = [&](int i) {
        return std::bit_cast<float>(primitive.sources[i][state.clip_slot + 1 + k / 4].words[k % 4]);
      };
      return glm::dot(v.weights, dvec3(at(0), at(1), at(2)));
    });
  }
  if (size == 2 && state.first_vertex_provokes) primitive.sources[2] = primitive.sources[0];
  const auto is_sound = [](const ClipVertex& v) {
    return v.inside != nullptr || (v.clip.w > 0 && is_finite(v.clip) && is_finite(v.weights));
  };
  if (primitive.count < size ||
      !std::ranges::all_of(std::span(primitive.vertices).first(primitive.count), is_sound)) {
    primitive.count = 0;
  }
  return primitive;
}

void write_varyings(const StatePlan& state, const ClippedPrimitive& primitive,
                    const ClipVertex& vertex, Slot* out) {
  const auto& [a, b, c] = primitive.sources;
  for (std::size_t slot = 1; slot < state.slots_per_vertex(); ++slot) {
    const std::array<Slot, 3> values{a[slot], b[slot], c[slot]};
    const Varying& varying = state.varyings[slot - 1];
    if (varying.interpolation == shader::Interpolation::flat) {
      out[slot] = values[2];
    } else if (shader::serves_as(varying.type, Type::color)) {
      out[slot] = weighted_sum<std::int16_t>(values, vertex.weights);
    } else {
      out[slot] = weighted_sum<float>(values, vertex.weights);
    }
  }
}

std::optional<std::uint32_t> write_vertices(const DrawPlan& draw, const ClippedPrimitive& primitive,
                                            Geometry& geometry) {
  if (primitive.count == 0) return std::nullopt;
  const std::size_t stride = draw.state->slots_per_vertex();
  const auto first = geometry.take_slots(primitive.count * stride);
  for (std::size_t i = 0; first && i < primitive.count; ++i) {
    const ClipVertex& vertex = primitive.vertices[i];
    Slot* out = &geometry.slots[*first + i * stride];
    *out = vertex.inside != nullptr ? *vertex.inside : std::bit_cast<Slot>(place_cut(draw, vertex));
    write_varyings(*draw.state, primitive, vertex, out);
  }
  return first;
}

}  // namespace rc::raster
