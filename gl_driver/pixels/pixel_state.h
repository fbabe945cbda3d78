#pragma once

#include "frame/rasterization.h"

namespace rc::gl {

// In a context.
struct PixelState {
  std::shared_ptr<const PolygonStipple> polygon_stipple;  // null while it is all ones
};

}  // namespace rc::gl
