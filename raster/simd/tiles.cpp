// The tile pass: all of a tile's triangles, in order, while its buffers stay in cache.
#include <algorithm>
#include <bit>

#include "raster/simd/batching.h"
#include "raster/simd/coverage.h"
#include "raster/simd/depth_stencil.h"
#include "raster/simd/passes.h"
#include "raster/simd/resolve.h"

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

// From this area in pixels, a triangle fills most lanes of its blocks, and is shaded on its own.
constexpr float large_area = 256;

Tests early_tests(const DrawPlan& plan) {
  const FragmentOps& ops = plan.draw->ops;
  switch (plan.test_order) {
    case TestOrder::early: return {ops.stencil, ops.depth};
    case TestOrder::early_reject_then_late: return {{}, {ops.depth.func, false}};
    case TestOrder::late: break;
  }
  return {{}, {CompareFunc::always, false}};
}

// For the blocks written after the queue's last, up to `end`. Returns the queue's new end.
Block* test_and_queue(const DrawPlan& plan, Block* end, bool is_one_triangle, Tile& tile) {
  Queue& queue = tile.queue;
  const Survivors survivors =
      test_early(early_tests(plan), {queue.end(), end}, is_one_triangle, tile);
  if (!plan.program.empty()) queue.add({&plan, queue.end(), survivors.end, is_one_triangle});
  queue.has_hidden_fragments |= survivors.overdraw && plan.hides_destination;
  return queue.end();
}

// Up to `lanes` of them.
void draw_triangles(const TileJob& job, const DrawPlan& plan, std::span<const Triangle> triangles,
                    Tile& tile) {
  Queue& queue = tile.queue;
  if (queue.setup_count + lanes > queue.setups.size() ||
      queue.blocks.end() - queue.end() <= lanes * tile_blocks) {
    shade_queue(job, tile);
    queue.setup_count = 0;
  }
  const auto first_setup = static_cast<int>(queue.setup_count);
  queue.setup_count += triangles.size();
  Outlines outlines;
  FirstQuads first;
  set_up_triangles(job, plan, triangles, &queue.setups[first_setup], outlines);
  cover_first_quads(outlines, first_setup, first);

  Block* end = queue.end();
  for (int lane = 0; lane < std::ssize(triangles); ++lane) {
    const int setup = first_setup + lane;
    if ((first.complete >> lane & 1) != 0) {
      end = copy_covered(first.quads[lane], end);
    } else if (queue.setups[setup].area < large_area) {
      end = cover_blocks(outlines, lane, setup, end);
    } else {
      end = test_and_queue(plan, end, false, tile);
      end = test_and_queue(plan, cover_blocks(outlines, lane, setup, end), true, tile);
    }
  }
  test_and_queue(plan, end, false, tile);
}

// The vertices of a vector of triangles, and the triangles well after those.
RC_INLINE void prefetch_triangles(const Geometry& geometry, std::span<const Triangle> triangles,
                                  std::size_t first) {
  prefetch(triangles.data(), first + 96, lanes);
  for (std::size_t i = first; i < std::min(first + lanes, triangles.size()); ++i) {
    for (const int k : {0, 2}) prefetch(geometry.slots.data(), triangles[i].vertices[k]);
  }
}

void draw_bin(const TileJob& job, std::span<const Triangle> triangles, Tile& tile) {
  const std::vector<std::size_t>& before = job.geometry.triangles_before;
  while (!triangles.empty()) {
    const auto next_draw = std::ranges::upper_bound(before, triangles[0].number);
    const DrawPlan& plan = job.geometry.plans[next_draw - before.begin() - 1];
    const auto is_ours = [&](const Triangle& triangle) { return triangle.number < *next_draw; };
    const std::size_t count = std::ranges::partition_point(triangles, is_ours) - triangles.begin();
    for (std::size_t first = 0; first < count; first += lanes) {
      prefetch_triangles(job.geometry, triangles, first + 32);
      draw_triangles(job, plan,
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
