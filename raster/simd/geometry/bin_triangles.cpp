#include <numeric>

#include "raster/clipping.h"
#include "raster/simd/geometry/binner.h"

RC_SIMD_BEGIN
namespace {

// Of a vector of triangles.
struct Classification {
  LaneVertices vertices;
  Placement filled;
  unsigned outlined;
  unsigned to_clip;
  unsigned back;
};

// A vertex's first slot is `base + stride * index`.
void classify(const Binner& binner, const std::uint32_t* indices, std::uint32_t count, int base,
              int stride, Classification& v) {
  std::array<std::uint32_t, 3 * lanes> padded;
  if (count < lanes) {
    padded.fill(indices[0]);
    std::copy_n(indices, 3 * count, padded.begin());
    indices = padded.data();
  }
  Float columns[4];
  load_components<3>(reinterpret_cast<const float*>(indices), columns);
  const auto vertex = [&](int k) RC_LAMBDA {
    store(as<Int>(columns[k]) * stride + base, v.vertices[k].data());
    return binner.vertex(v.vertices[k]);
  };
  const Vertex a = vertex(0), b = vertex(1), c = vertex(2);
  const Outcodes outcodes(a, b, c, count);
  v.to_clip = outcodes.to_clip;

  const StatePlan& state = binner.state;
  const Float area = twice_area(a, b, c);
  const unsigned clockwise = bits_of(area > 0.0F);
  const unsigned counter_clockwise = bits_of(area < 0.0F);
  const unsigned front = state.polygons.front_face == FrontFace::cw ? clockwise : counter_clockwise;
  v.back = ~front;
  const unsigned kept = outcodes.inside & ((state.polygons.cull != Cull::front ? front : 0) |
                                           (state.polygons.cull != Cull::back ? v.back : 0));
  v.outlined = kept & ((state.faces[0].shape != PolygonMode::fill ? front : 0) |
                       (state.faces[1].shape != PolygonMode::fill ? v.back : 0));
  binner.place(box_around(a, b, c), kept & ~v.outlined & (clockwise | counter_clockwise), v.filled);
}

// The first triangle of a polygon's fan that turns as the whole does. A cut near a corner leaves a
// sliver, which snapping may flatten or turn over.
std::array<std::uint32_t, 3> triangle_with_winding(const Binner& binner,
                                                   std::span<const std::uint32_t> vertices) {
  const auto spoke = [&](std::size_t i) {
    const auto hub = std::bit_cast<WindowPosition>(binner.slots[vertices[0]]);
    const auto end = std::bit_cast<WindowPosition>(binner.slots[vertices[i]]);
    return glm::dvec2(end.x, end.y) - glm::dvec2(hub.x, hub.y);
  };
  const auto area = [&](std::size_t i) {
    return spoke(i - 1).x * spoke(i).y - spoke(i - 1).y * spoke(i).x;
  };
  double whole = 0;
  for (std::size_t i = 2; i < vertices.size(); ++i) whole += area(i);
  for (std::size_t i = 2; i < vertices.size(); ++i) {
    if (area(i) * whole > 0) return {vertices[0], vertices[i - 1], vertices[i]};
  }
  return {vertices[0], vertices[1], vertices[2]};
}

void bin_clipped_triangle(const Binner& binner, std::uint32_t number) {
  const ClippedPrimitive polygon = binner.clip(number);
  const auto first = write_vertices(binner.draw, polygon, binner.job.geometry);
  if (!first) return;
  std::array<std::uint32_t, ClippedPrimitive::most_vertices> vertices{};
  std::array<std::uint32_t, 3 * ClippedPrimitive::most_vertices> fan{};
  unsigned edges = 0;
  for (std::uint32_t i = 0; i < polygon.count; ++i) {
    vertices[i] = *first + i * binner.state.slots_per_vertex();
    edges |= polygon.vertices[i].starts_edge ? 1U << i : 0;
    if (i >= 2)
      std::ranges::copy(std::array{*first, vertices[i - 1], vertices[i]}, &fan[3 * (i - 2)]);
  }
  if (binner.state.polygons.mode != std::array{PolygonMode::fill, PolygonMode::fill}) {
    const auto corners = std::span(vertices).first(polygon.count);
    const auto triangle = triangle_with_winding(binner, corners);
    Classification v;
    classify(binner, triangle.data(), 1, 0, 1, v);
    if ((v.outlined & 1) != 0) {
      return bin_outline(binner, {corners, triangle, edges, *first, number, (v.back & 1) != 0});
    }
  }
  const std::uint32_t triangles = polygon.count - 2;
  for (std::uint32_t done = 0; done < triangles; done += lanes) {
    Classification v;
    classify(binner, &fan[3 * done], triangles - done, 0, 1, v);
    for (unsigned rest = v.filled.visible; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      binner.add(v.filled, v.vertices, lane, number, (v.back >> lane & 1) != 0);
    }
  }
}

void bin_outlined_triangle(const Binner& binner, const Classification& v, int lane,
                           std::uint32_t number) {
  std::array<std::uint32_t, 3> vertices{};
  for (int k = 0; k < 3; ++k) vertices[k] = v.vertices[k][lane];
  const std::span<const std::uint8_t> flags = binner.draw.primitives->edge_flags;
  bin_outline(binner, {vertices, vertices, flags.empty() ? 0b111U : flags[number], vertices[2],
                       number, (v.back >> lane & 1) != 0});
}

}  // namespace

void bin_triangles(const Binner& binner, Range triangles) {
  const std::span<const std::uint32_t> indices = binner.draw.primitives->indices;
  std::array<std::uint32_t, 3 * lanes> in_order;
  std::iota(in_order.begin(), in_order.end(), 0);
  const int stride = binner.state.slots_per_vertex();
  for (std::uint32_t first = triangles.begin; first < triangles.end; first += lanes) {
    const std::size_t element = std::size_t{3} * first;
    if (!indices.empty()) prefetch(indices.data(), element + 3 * batch_size, 3 * lanes);
    Classification v;
    classify(binner, indices.empty() ? in_order.data() : &indices[element], triangles.end - first,
             binner.first_slot + (indices.empty() ? element * stride : 0), stride, v);
    const unsigned unusual = v.to_clip | v.outlined;
    for (unsigned rest = v.filled.visible | unusual; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if ((unusual >> lane & 1) == 0) [[likely]] {
        binner.add(v.filled, v.vertices, lane, first + lane, (v.back >> lane & 1) != 0);
      } else if ((v.to_clip >> lane & 1) != 0) {
        bin_clipped_triangle(binner, first + lane);
      } else {
        bin_outlined_triangle(binner, v, lane, first + lane);
      }
    }
  }
}

RC_SIMD_END
