// Binning drops what can't be seen, clips what must be, and lists the rest by tile.
#include "raster/simd/geometry/binner.h"
#include "raster/simd/kernels.h"

RC_SIMD_BEGIN

void Binner::add_to_tiles(const Primitive primitive, ivec2 first, ivec2 last) const {
  const bool may_miss = last.x > first.x && last.y > first.y;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (may_miss && misses_tile(primitive, {x, y})) continue;
      bins_[y * job.pass.tiles.x + x].push_back(primitive);
    }
  }
}

// True if even the tile's most favourable corner is outside one of the edges.
bool Binner::misses_tile(const Primitive& primitive, ivec2 tile) const {
  const PolygonMode shape = state.faces[primitive.is_back].shape;
  if (shape == PolygonMode::point) return false;
  const bool is_clockwise = (state.polygons.front_face == FrontFace::cw) != primitive.is_back;
  const int edges = shape == PolygonMode::line ? 2 : 3;
  const int reach = reach_of_samples(state) + (edges == 2 ? reach_of_lines(state) : 0);
  for (int k = 0; k < edges; ++k) {
    auto from = std::bit_cast<WindowPosition>(slots[primitive.vertices[k]]);
    auto to = std::bit_cast<WindowPosition>(slots[primitive.vertices[(k + 1) % edges]]);
    if (!is_clockwise) std::swap(from, to);
    const std::int64_t a = from.y - to.y;
    const std::int64_t b = to.x - from.x;
    const ivec2 side(a > 0, b > 0);
    const ivec2 corner = (tile + side) * (tile_side * subpixels) + (2 * side - 1) * reach;
    if (a * (corner.x - from.x) + b * (corner.y - from.y) < 0) return true;
  }
  return false;
}

void bin_primitives(const BinningJob& job, Range primitives) {
  const auto count = static_cast<std::uint32_t>(job.draw.primitives->count());
  for (std::uint32_t instance = primitives.begin / count; instance * count < primitives.end;
       ++instance) {
    const std::uint32_t first = instance * count;
    const Range own{std::max(primitives.begin, first) - first,
                    std::min(primitives.end - first, count)};
    const Binner binner(job, instance);
    switch (job.draw.primitives->topology) {
      case Topology::triangles: bin_triangles(binner, own); break;
      case Topology::lines:
      case Topology::line_strip: bin_lines(binner, own); break;
      case Topology::points: bin_points(binner, own); break;
    }
  }
}

RC_SIMD_END
