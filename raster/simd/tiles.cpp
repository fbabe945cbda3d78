// The tile pass: all of a tile's triangles, in order, while its buffers stay in cache.
#include <algorithm>
#include <bit>

#include "raster/simd/batching.h"
#include "raster/simd/passes.h"
#include "raster/simd/resolve.h"
#include "raster/simd/scan.h"

RC_SIMD_BEGIN
namespace {

void clear_tile(const TileJob& job, Tile& tile) {
  const Int color = std::bit_cast<std::int32_t>(job.frame.clear_color());
  for (int i = 0; i < tile_pixels; i += lanes) {
    store(color, &tile.color[i]);
    store(Float(float{max_depth}), &tile.depth[i]);
  }
  if (job.uses_stencil) tile.stencil.fill(0);
  tile.queue.setup_count = 0;
}

void draw_bin(const TileJob& job, std::span<const Triangle> triangles, Tile& tile) {
  const std::vector<std::size_t>& before = job.geometry.triangles_before;
  while (!triangles.empty()) {
    const auto next_draw = std::ranges::upper_bound(before, triangles[0].number);
    const DrawPlan& plan = job.geometry.plans[next_draw - before.begin() - 1];
    const auto is_ours = [&](const Triangle& triangle) { return triangle.number < *next_draw; };
    const std::size_t count = std::ranges::partition_point(triangles, is_ours) - triangles.begin();
    for (std::size_t first = 0; first < count; first += lanes) {
      scan_triangles(job, plan,
                     triangles.subspan(first, std::min<std::size_t>(lanes, count - first)), tile);
    }
    // Later draws' early tests must see what this one's late tests write.
    if (plan.test_order != TestOrder::early) shade_queue(job, tile);
    triangles = triangles.subspan(count);
  }
}

}  // namespace

void draw_tile(const TileJob& job, Tile& tile) {
  const int index = job.position.y * job.geometry.tiles.x + job.position.x;
  if (std::ranges::all_of(job.geometry.jobs,
                          [&](const Bins& bins) { return bins[index].empty(); })) {
    if (job.framebuffer != nullptr) resolve_empty_tile(job);
    return;
  }
  clear_tile(job, tile);
  for (const Bins& bins : job.geometry.jobs) draw_bin(job, bins[index], tile);
  shade_queue(job, tile);
  if (job.framebuffer != nullptr) resolve_tile(job, tile);
}

RC_SIMD_END
