#pragma once

#include <span>

#include "raster/kernels.h"
#include "raster/simd/geometry/shapes.h"

RC_SIMD_BEGIN

// Sample s of a pixel (x, y) in the tile is inside an edge if a * x + b * y + c[s] >= 0.
struct EdgeFunctions {
  static constexpr int centre = most_samples;  // in a multisampled pass that has centres

  LaneInts a, b;
  std::array<LaneInts, most_samples + 1> c;
};

// What scan conversion needs to know of a vector of primitives.
struct Contours {
  int edge_count;  // 3 for triangles, and 4 for lines and points
  std::array<EdgeFunctions, 4> edges;
  LaneInts left, top, right, bottom;  // in pixels of the tile, inclusive
  std::array<float, lanes> areas;     // in pixels
  unsigned centre_filter;             // a mask of the centres that a block may cover
};

// For up to `lanes` primitives of a shape. Writes `lanes` setups, whatever their number.
void set_up(const TileJob& job, const DrawPlan& draw, PolygonMode shape,
            std::span<const Primitive> primitives, PrimitiveSetup* setups, Contours& contours);

RC_SIMD_END
