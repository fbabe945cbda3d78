// How polygons, lines and points become fragments.
#pragma once

#include "frame/draw.h"
#include "gl_backend/api.h"
#include "gl_backend/state/cached.h"

namespace rc::gl {

class RasterizationState {
 public:
  explicit RasterizationState(const Api& api) : gl(api) {}

  void apply(const DrawState& state, Topology topology);

 private:
  const Api& gl;
  Cached<PolygonRasterization> polygons_;
  Cached<LineRasterization> lines_;
  Cached<PointRasterization> points_;
  Cached<bool> multisample_;
};

}  // namespace rc::gl
