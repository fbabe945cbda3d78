// Lines and points: a draw's own, and those that PolygonMode makes of a polygon.
#include <cmath>

#include "raster/clipping.h"
#include "raster/simd/geometry/binner.h"

RC_SIMD_BEGIN
namespace {

// A vector of primitives that are all one.
LaneVertices in_every_lane(std::uint32_t a, std::uint32_t b, std::uint32_t provoking) {
  LaneVertices vertices;
  vertices[0].fill(a);
  vertices[1].fill(b);
  vertices[2].fill(provoking);
  return vertices;
}

// The slots of element `step * primitive + offset`, for a vector of primitives from `first` on.
RC_INLINE void find_vertices(const Binner& binner, Range primitives, int step, int offset,
                             LaneInts& out) {
  const std::uint32_t* indices = binner.draw.primitives->indices.data();
  const Int last = static_cast<int>(primitives.end - 1);
  const Int element =
      min(lane_numbers() + static_cast<int>(primitives.begin), last) * step + offset;
  const Int vertex =
      binner.draw.primitives->indices.empty() ? element : gather<Int>(indices, element);
  store(vertex * static_cast<int>(binner.state.slots_per_vertex()) +
            static_cast<int>(binner.first_slot),
        out.data());
}

// These return the lanes to clip.
unsigned place_lines(const Binner& binner, const LaneVertices& vertices, std::uint32_t count,
                     Placement& out) {
  const Vertex a = binner.vertex(vertices[0]), b = binner.vertex(vertices[1]);
  const Outcodes outcodes(a, b, b, count);
  binner.place(box_of_line(binner.state, a, b),
               outcodes.inside & ~bits_of((a.x == b.x) & (a.y == b.y)), out);
  return outcodes.to_clip;
}

void place_points(const Binner& binner, const LaneInts& vertices, std::uint32_t count,
                  Placement& out) {
  const Vertex v = binner.vertex(vertices);
  const Float size =
      point_sizes(binner.state, [&](int lane) RC_LAMBDA { return binner.slots + vertices[lane]; });
  binner.place(PointSquare(binner.state, v, size).box(), Outcodes(v, v, v, count).inside, out);
}

// A new vertex with the varyings of another.
std::optional<std::uint32_t> copy_vertex(const Binner& binner, std::uint32_t from, Slot first) {
  const std::uint32_t stride = binner.state.slots_per_vertex();
  const auto copy = binner.job.geometry.take_slots(stride);
  if (!copy) return copy;
  std::copy_n(binner.slots + from, stride, binner.slots + *copy);
  binner.slots[*copy] = first;
  return copy;
}

bool is_flat(const Varying& varying) {
  return varying.interpolation == shader::Interpolation::flat;
}

// A point's three vertices must be alike, since its weights run across it as a sprite's
// coordinates.
std::optional<std::uint32_t> with_flat_varyings_of(const Binner& binner, std::uint32_t provoking,
                                                   std::uint32_t vertex) {
  const auto copy = copy_vertex(binner, vertex, binner.slots[vertex]);
  for (std::uint32_t slot = 1; copy && slot < binner.state.slots_per_vertex(); ++slot) {
    if (is_flat(binner.state.varyings[slot - 1])) {
      binner.slots[*copy + slot] = binner.slots[provoking + slot];
    }
  }
  return copy;
}

// Section 3.4.2. `counter` goes from its value at the line's start to that at its end.
StippleCounter count_along(const Binner& binner, const LaneVertices& line, float& counter) {
  const Vertex a = binner.vertex(line[0]), b = binner.vertex(line[1]);
  const auto only = [](Int value) RC_LAMBDA { return static_cast<float>(first_lane(value)); };
  vec2 start = vec2(only(a.x), only(a.y)) / float{subpixels};
  vec2 step = vec2(only(b.x), only(b.y)) / float{subpixels} - start;
  float length = std::sqrt(step.x * step.x + step.y * step.y);
  if (has_rectangular_lines(binner.state)) {
    step /= std::max(length, tiny);
  } else {
    const DiamondSpan span(a, b);
    start = vec2(only(span.first));
    step = only(span.direction) * (bits_of(span.is_x_major) != 0 ? vec2(1, 0) : vec2(0, 1));
    length = only(abs(span.end - span.first));
  }
  const StippleCounter result{counter - (start.x * step.x + start.y * step.y), step.x, step.y};
  counter = std::fmod(counter + length, 16.0F * binner.state.lines.stipple->factor);  // exact
  return result;
}

// For a line that needs no more clipping.
void bin_one_line(const Binner& binner, LaneVertices line, std::uint32_t number, bool is_back,
                  float& stipple_counter) {
  Placement placement;
  place_lines(binner, line, 1, placement);
  if (binner.state.lines.stipple) {
    const StippleCounter counter = count_along(binner, line, stipple_counter);
    if (placement.visible == 0) return;
    const auto third = copy_vertex(binner, line[2][0], std::bit_cast<Slot>(counter));
    if (!third) return;
    line[2][0] = *third;
  }
  if (placement.visible != 0) binner.add(placement, line, 0, number, is_back);
}

void bin_clipped_line(const Binner& binner, std::uint32_t number, float& stipple_counter) {
  const ClippedPrimitive line = binner.clip(number);
  const auto first = write_vertices(binner.draw, line, binner.job.geometry);
  if (!first) return;
  const std::uint32_t second = *first + binner.state.slots_per_vertex();
  bin_one_line(binner, in_every_lane(*first, second, second), number, false, stipple_counter);
}

float offset_of_polygon(const Binner& binner, const std::array<std::uint32_t, 3>& triangle) {
  const LaneVertices first = in_every_lane(triangle[0], triangle[1], triangle[2]);
  const Vertex a = binner.vertex(first[0]), b = binner.vertex(first[1]),
               c = binner.vertex(first[2]);
  const Float area = twice_area(a, b, c);
  const Slope slope =
      ScreenWeights::of(a, b, c, select(area == 0.0F, 1 / tiny, area)).of_depth(a, b, c);
  std::array<float, lanes> offsets{};
  store(polygon_offset(binner.state.polygons.offset, slope, max(max(a.depth, b.depth), c.depth),
                       binner.job.pass.has_float_depth),
        offsets.data());
  return offsets[0];
}

}  // namespace

void bin_lines(const Binner& binner, Range lines) {
  const Primitives& input = *binner.draw.primitives;
  const bool is_strip = input.topology == Topology::line_strip;
  const bool is_stippled = binner.state.lines.stipple.has_value();
  if (is_stippled && is_strip) {  // its counter runs on, so the job that has its start takes it all
    lines.end = lines.begin == 0 ? input.count() : lines.begin;
  }
  float counter = 0;
  for (; lines.begin < lines.end; lines.begin += lanes) {
    LaneVertices vertices;
    for (const int k : {0, 1}) find_vertices(binner, lines, is_strip ? 1 : 2, k, vertices[k]);
    vertices[2] = vertices[binner.state.first_vertex_provokes ? 0 : 1];
    Placement placement;
    const unsigned to_clip = place_lines(binner, vertices, lines.end - lines.begin, placement);
    const unsigned counted = (1U << std::min<std::uint32_t>(lines.end - lines.begin, lanes)) - 1;
    for (unsigned rest = is_stippled ? counted : placement.visible | to_clip; rest != 0;
         rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      if (!is_strip) counter = 0;
      if (is_stippled || (to_clip >> lane & 1) != 0) {
        bin_clipped_line(binner, lines.begin + lane, counter);
      } else {
        binner.add(placement, vertices, lane, lines.begin + lane, false);
      }
    }
  }
}

void bin_points(const Binner& binner, Range points) {
  for (; points.begin < points.end; points.begin += lanes) {
    LaneVertices vertices;
    for (LaneInts& alike : vertices) find_vertices(binner, points, 1, 0, alike);
    Placement placement;
    place_points(binner, vertices[0], points.end - points.begin, placement);
    for (unsigned rest = placement.visible; rest != 0; rest &= rest - 1) {
      const int lane = std::countr_zero(rest);
      binner.add(placement, vertices, lane, points.begin + lane, false);
    }
  }
}

void bin_outline(const Binner& binner, const Outline& outline) {
  const PolygonRasterization& polygons = binner.state.polygons;
  const PolygonMode shape = binner.state.faces[outline.is_back ? 1 : 0].shape;
  const std::size_t count = outline.vertices.size();
  std::array<std::uint32_t, ClippedPrimitive::most_vertices> vertices{};
  std::ranges::copy(outline.vertices, vertices.begin());
  if (polygons.offsets[static_cast<int>(shape)] && polygons.offset != PolygonOffset{}) {
    const float offset = offset_of_polygon(binner, outline.triangle);
    for (std::uint32_t& vertex : std::span(vertices).first(count)) {
      auto position = std::bit_cast<WindowPosition>(binner.slots[vertex]);
      position.depth += offset;
      const auto moved = copy_vertex(binner, vertex, std::bit_cast<Slot>(position));
      if (!moved) return;
      vertex = *moved;
    }
  }
  const bool has_flat = std::ranges::any_of(binner.state.varyings, is_flat);
  float counter = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if ((outline.edges >> i & 1) == 0) continue;

    if (shape == PolygonMode::line) {
      const std::uint32_t end = vertices[(i + 1) % count];
      bin_one_line(binner, in_every_lane(vertices[i], end, has_flat ? outline.provoking : end),
                   outline.number, outline.is_back, counter);
      continue;
    }
    const auto corner =
        has_flat ? with_flat_varyings_of(binner, outline.provoking, vertices[i]) : vertices[i];
    if (!corner) return;
    const LaneVertices one = in_every_lane(*corner, *corner, *corner);
    Placement placement;
    place_points(binner, one[0], 1, placement);
    if (placement.visible != 0) binner.add(placement, one, 0, outline.number, outline.is_back);
  }
}

RC_SIMD_END
