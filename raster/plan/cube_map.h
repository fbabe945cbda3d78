// How a cube map's faces meet.
#pragma once

#include "base/math.h"

namespace rc::raster {

struct CubeTexel {
  int face;
  ivec2 at;
};

// The texel of another face that one stands for which is just past a single edge of its own.
CubeTexel across_edge(const CubeTexel& texel, int side);

}  // namespace rc::raster
