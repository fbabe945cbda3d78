// The steps of a pass, of which there is a build for each SIMD target. They read only plans.
#pragma once

#include <string_view>

#include "raster/explain/probe.h"
#include "raster/tile.h"

namespace rc::raster {

struct TileJob {
  const PassPlan& pass;
  const Geometry& geometry;
  ivec2 position;  // in tiles
  Probe* probe;    // with one, nothing is stored

  int index() const { return position.y * pass.tiles.x + position.x; }
  ivec2 origin() const { return position * tile_side; }
};

struct BinningJob {
  const PassPlan& pass;
  const DrawPlan& draw;
  Geometry& geometry;
  Bins& bins;
};

struct Kernels {
  void (*shade_vertices)(const DrawPlan& draw, Range vertices, Geometry& geometry,
                         ShaderMemory& memory);
  void (*bin_primitives)(const BinningJob& job, Range primitives);
  void (*draw_tile)(const TileJob& job, Tile& tile);
  void (*average_samples)(BufferFormat format, const std::uint32_t* tile, std::uint32_t* means);

  // Each for up to a batch, whose outputs it leaves in the memory.
  void (*run_vertex_shader)(const DrawPlan& draw, Range vertices, ShaderMemory& memory);
  void (*run_shader)(const ShaderPlan& plan, ShaderMemory& memory, int count,
                     const ShaderObserver* observer);
};

// Throws InputError. An empty name means the best.
const Kernels& kernels_for(std::string_view simd);

}  // namespace rc::raster
