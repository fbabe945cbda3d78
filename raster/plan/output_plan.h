// Where the tiles' results go besides buffers.
#pragma once

#include <cstdint>

#include "frame/backend.h"
#include "raster/layout.h"

namespace rc::raster {

// A tile's occupancy has a byte for each two rows, with a bit for each stretch of this many columns
// in which the outputs may not be 0. It is a cache line of depths.
inline constexpr int occupancy_columns = 16;
inline constexpr int occupancy_bytes = tile_side / 2;

// In rows from the top. Any may be null.
struct OutputPlan {
  ivec2 size{0};
  Rgba8* picture = nullptr;
  int sample_grid = 1;
  float* distances = nullptr;
  vec3* normals = nullptr;
  std::uint32_t* ids = nullptr;
  std::uint8_t* occupancy = nullptr;  // of all the tiles
  float distance_scale = 1;
  mat3 eye_to_world{1};

  bool has_gbuffer() const { return distances != nullptr || normals != nullptr || ids != nullptr; }
};

// Each sizes its part of the framebuffer, and adds it to the plan.
void plan_picture(const Frame& frame, Framebuffer& framebuffer, OutputPlan& plan);
void plan_gbuffer(const GBuffer& gbuffer, Framebuffer& framebuffer, OutputPlan& plan);

}  // namespace rc::raster
