// The three passes of a frame, of which there is a build for each SIMD target.
#pragma once

#include <string_view>

#include "raster/explain/probe.h"

namespace rc::raster {

struct TileJob {
  const Frame& frame;
  const Geometry& geometry;
  ivec2 position;  // in tiles
  bool uses_stencil;
  Image* framebuffer;  // one of these two is null
  Probe* probe;
};

struct Kernels {
  void (*shade_vertices)(Geometry& geometry, const DrawPlan& plan, Range vertices, Tile& memory);
  void (*bin_triangles)(Geometry& geometry, const DrawPlan& plan, Range triangles, Bins& bins);
  void (*draw_tile)(const TileJob& job, Tile& tile);
};

// Throws InputError. An empty name means the best.
const Kernels& kernels_for(std::string_view simd);

}  // namespace rc::raster
