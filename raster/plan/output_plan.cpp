#include "raster/plan/output_plan.h"

namespace rc::raster {
namespace {

// New items are left unspecified, so the occupancy no longer holds.
template <class T>
T* sized(LargeVector<T>& items, std::size_t count, Occupancy& occupancy) {
  if (items.size() != count) {
    items.clear();  // or growing would copy them
    items.resize(count);
    occupancy = {};
  }
  return count > 0 ? items.data() : nullptr;
}

}  // namespace

void plan_picture(const Frame& frame, Framebuffer& framebuffer, OutputPlan& plan) {
  framebuffer.color.resize(frame.size);
  plan.picture = framebuffer.color.pixels.data();
  plan.sample_grid = frame.sample_grid;
}

void plan_gbuffer(const GBuffer& gbuffer, Framebuffer& framebuffer, OutputPlan& plan) {
  const std::size_t pixels = static_cast<std::size_t>(plan.size.x) * plan.size.y;
  Occupancy& occupancy = framebuffer.occupancy;
  plan.distances = sized(framebuffer.depth, gbuffer.depth ? pixels : 0, occupancy);
  plan.normals = sized(framebuffer.normals, gbuffer.normals ? pixels : 0, occupancy);
  plan.ids = sized(framebuffer.ids, gbuffer.ids ? pixels : 0, occupancy);
  if (occupancy.size != plan.size) {
    constexpr std::uint8_t anywhere = (1 << tile_side / occupancy_columns) - 1;
    const ivec2 tiles = (plan.size + tile_side - 1) / tile_side;
    occupancy.bits.assign(std::size_t{occupancy_bytes} * tiles.x * tiles.y, anywhere);
    occupancy.size = plan.size;
  }
  plan.occupancy = occupancy.bits.data();
  plan.distance_scale = gbuffer.depth_scale;
  plan.eye_to_world = gbuffer.eye_to_world;
}

}  // namespace rc::raster
