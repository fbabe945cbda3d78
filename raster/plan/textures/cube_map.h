// How a cube map's faces meet.
#pragma once

#include <array>
#include <cstdint>

#include "base/math.h"

namespace rc::raster {

struct CubeTexel {
  int face;
  ivec2 at;
};

// The texel of another face that one stands for which is just past a single edge of its own.
CubeTexel across_edge(const CubeTexel& texel, int side);

// The same for vectors. Along an edge, the other face's x is `x_first * (side - 1) + x_step * i`.
struct CubeEdge {
  std::int32_t face, x_first, x_step, y_first, y_step;
};

// Edge e of face f is at 4 f + e. They are those of the least and the greatest x, and then y.
const std::array<CubeEdge, 24>& cube_edges();

}  // namespace rc::raster
