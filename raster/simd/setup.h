#pragma once

#include <span>

#include "raster/kernels.h"
#include "raster/simd/triangles.h"

RC_SIMD_BEGIN

// A pixel at (x, y) in the tile is inside an edge if a * x + b * y + c >= 0.
struct EdgeFunctions {
  LaneInts a, b, c;
};

// What scan conversion needs to know of a vector of triangles.
struct Outlines {
  std::array<EdgeFunctions, 3> edges;
  LaneInts left, top, right, bottom;  // in pixels of the tile, inclusive
};

// For up to `lanes` triangles. Writes `lanes` setups, whatever their number.
void set_up_triangles(const TileJob& job, const DrawPlan& plan, std::span<const Triangle> triangles,
                      TriangleSetup* setups, Outlines& outlines);

RC_SIMD_END
