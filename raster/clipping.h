#pragma once

#include <span>

#include "base/limits.h"
#include "raster/geometry.h"

namespace rc::raster {

// What is left of a triangle, as a fan.
struct ClippedTriangle {
  static constexpr int most_planes = 6 + limits::clip_planes;
  std::array<std::uint32_t, 3 * (1 + most_planes)> corners;  // first slots, three to a triangle
  int count = 0;                                             // of triangles
};

// Against the near and far planes, the guard band and the draw's own planes. Few triangles come
// here, so this is plain code in double precision.
ClippedTriangle clip_triangle(Geometry& geometry, const DrawPlan& plan, std::uint32_t triangle);

}  // namespace rc::raster
