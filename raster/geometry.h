// What the vertex and binning passes leave for the tiles.
//
// Window coordinates run right and down, in 256ths of a pixel, with pixel centres on whole numbers.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "base/large_pages.h"
#include "raster/plan/draw_plan.h"

namespace rc::raster {

inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;
inline constexpr int max_depth = (1 << 24) - 1;

// A multiple of every sample grid's side, and small enough to stay in cache.
inline constexpr int tile_side = 96;

// No vertex is further than this many pixels from the middle of the picture, so edges are shorter
// than 2^23 subpixels, and their functions fit 32 bits.
inline constexpr int widest_guard_band = 16000;

struct alignas(16) Slot {
  std::array<std::uint32_t, 4> words;
};

// A vertex's first slot.
struct alignas(16) WindowPosition {
  std::int32_t x;
  std::int32_t y;
  float depth;             // from 0 to max_depth
  std::int32_t inverse_w;  // a float's bits; or, if the sign is set, the vertex's outcode

  bool needs_clipping() const { return inverse_w < 0; }
};

// Below its sign, an outcode has a bit for each plane that the vertex is outside of.
inline constexpr std::int32_t outcode_planes = 0x7FFF'FFFF;

struct alignas(16) Triangle {
  std::array<std::uint32_t, 3> vertices;  // their first slots
  std::uint32_t number : 31;              // in the frame
  std::uint32_t is_back : 1;
};

// One job's triangles for each tile, in the order of their numbers.
using Bins = std::vector<std::vector<Triangle>>;

struct Geometry {
  ivec2 size{0};  // in samples
  ivec2 tiles{0};
  vec2 guard_band{0};  // as a bound on x/w and y/w
  std::vector<DrawPlan> plans;
  std::vector<std::size_t> triangles_before;  // each plan, and after the last
  LargeVector<Slot> slots;

  // Clipping takes its new vertices from the end of `slots`, and goes past it if they run out.
  std::atomic<std::size_t> slots_used = 0;
  std::vector<Bins> jobs;
};

// A run of one draw's vertices or triangles.
struct Range {
  std::uint32_t begin;
  std::uint32_t end;
};

}  // namespace rc::raster
