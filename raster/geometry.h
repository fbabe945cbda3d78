// What vertex shading and binning leave for the tiles.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/large_pages.h"
#include "raster/layout.h"

namespace rc::raster {

struct alignas(16) Slot {
  std::array<std::uint32_t, 4> words;
};

// A vertex's first slot.
struct alignas(16) WindowPosition {
  std::int32_t x;
  std::int32_t y;
  float depth;
  std::int32_t inverse_w;  // a float's bits; or, if the sign is set, the vertex's outcode

  bool needs_clipping() const { return inverse_w < 0; }
};

// Below its sign, an outcode has a bit for each plane that the vertex is outside of.
inline constexpr std::int32_t outcode_planes = 0x7FFF'FFFF;

// A stippled line has a third vertex of its own, with this in place of a position. The stipple's
// counter at a pixel (x, y) of the pass is the whole part of start + x * per_x + y * per_y.
struct alignas(16) StippleCounter {
  float start, per_x, per_y, unused;
};

// A triangle; a line, from its first vertex to its second; or a point. The third vertex of each
// gives flat shading its colour.
struct alignas(16) Primitive {
  std::array<std::uint32_t, 3> vertices;  // their first slots
  std::uint32_t number : 31;              // in the pass
  std::uint32_t is_back : 1;
};

// One job's primitives for each tile, in the order of their numbers.
using Bins = std::vector<std::vector<Primitive>>;

struct Geometry {
  LargeVector<Slot> slots;
  std::atomic<std::size_t> slots_used = 0;
  std::vector<Bins> jobs;  // and then spare ones
  std::size_t job_count = 0;

  // Binning takes new vertices from the end of `slots`. If they run out, it is done again.
  std::optional<std::uint32_t> take_slots(std::size_t count) {
    const std::size_t first = slots_used.fetch_add(count);
    if (first + count > slots.size()) return std::nullopt;
    return first;
  }
};

// The vertex stage's outputs for one vertex of a primitive that is to be clipped.
struct ShadedVertex {
  dvec4 clip;  // its position
  dvec4 eye;   // what the draw's own planes are measured against
  const Slot* slots;
};

struct ShadedPrimitive {
  std::array<ShadedVertex, 3> vertices;
  std::size_t count;
  unsigned edges;  // as in Primitives::edge_flags
};

// A run of one draw's vertices or primitives.
struct Range {
  std::uint32_t begin;
  std::uint32_t end;
};

}  // namespace rc::raster
