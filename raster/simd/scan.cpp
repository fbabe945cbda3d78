#include "raster/simd/scan.h"

#include <algorithm>

#include "raster/simd/batching.h"
#include "raster/simd/depth_stencil.h"

RC_SIMD_BEGIN
namespace {

// From this area in pixels, a triangle fills most lanes of its blocks, and is shaded on its own.
constexpr float large_area = 256;

constexpr int vectors_per_block = block_pixels / lanes;

Tests early_tests(const DrawPlan& plan) {
  const FragmentOps& ops = plan.draw->ops;
  switch (plan.test_order) {
    case TestOrder::early: return {ops.stencil, ops.depth};
    case TestOrder::early_reject_then_late: return {{}, {ops.depth.func, false}};
    case TestOrder::late: break;
  }
  return {{}, {CompareFunc::always, false}};
}

// An edge function over the pixels of a block.
struct EdgeWalk {
  Int offsets[vectors_per_block];  // from the block's first pixel
  std::int32_t step_x, step_y, at_origin;

  RC_INLINE EdgeWalk(const EdgeFunctions& edge, int lane)
      : step_x(edge.a[lane] * block_side),
        step_y(edge.b[lane] * block_side),
        at_origin(edge.c[lane]) {
    for (int v = 0; v < vectors_per_block; ++v) {
      offsets[v] = edge.a[lane] * round_to_int(load(&pixel_x[0][v * lanes])) +
                   edge.b[lane] * round_to_int(load(&pixel_y[0][v * lanes]));
    }
  }

  RC_INLINE Int at(int column, int row, int v) const {
    return offsets[v] + (at_origin + step_y * row + step_x * column);
  }
};

bool covers_tile(const Outlines& outlines, int lane) {
  return std::ranges::all_of(outlines.edges, [&](const EdgeFunctions& edge) {
    return edge.c[lane] +
               (std::min(edge.a[lane], 0) + std::min(edge.b[lane], 0)) * (tile_side - 1) >=
           0;
  });
}

enum class Size { small, large, whole_tile };

// Appends the triangle's blocks at `out`, and returns their end.
template <Size size>
RC_INLINE Block* scan_triangle(const Tests& tests, const Outlines& outlines, int lane, int setup,
                               Tile& tile, Block* out) {
  const EdgeWalk e0(outlines.edges[0], lane), e1(outlines.edges[1], lane),
      e2(outlines.edges[2], lane);
  const DepthPlane plane(tile.queue.setups[setup]);
  const int left = outlines.left[lane], right = outlines.right[lane],
            bottom = outlines.bottom[lane];
  for (int row = outlines.top[lane]; row <= bottom; ++row) {
    for (int column = left; column <= right; ++column) {
      const int first_pixel = (row * tile_blocks_across + column) * block_pixels;
      unsigned mask = 0;
      for (int v = 0; v < vectors_per_block; ++v) {
        const Mask covered =
            size == Size::whole_tile
                ? !mask_of(0)
                : (e0.at(column, row, v) | e1.at(column, row, v) | e2.at(column, row, v)) > -1;
        // For a small triangle this branch would be a coin toss.
        if (size == Size::large && bits_of(covered) == 0) continue;
        const Float depth = plane.at(column, row, v * lanes);
        const TestResults results =
            test_depth_stencil(tests, depth, covered, tile, first_pixel + v * lanes);
        mask |= bits_of(results.passed) << (v * lanes);
      }
      *out = make_block(setup, mask, column, row);
      out += mask != 0 ? 1 : 0;
    }
  }
  return out;
}

RC_INLINE void scan_all(const TileJob& job, const DrawPlan& plan, const Tests& tests,
                        const Outlines& outlines, int count, Tile& tile) {
  Queue& queue = tile.queue;
  const int first_setup = queue.setup_count;
  const bool is_shaded = !plan.program.empty();
  queue.setup_count += count;
  for (int lane = 0; lane < count; ++lane) {
    if (queue.block_count + tile_blocks > Queue::most_blocks) shade_queue(job, tile);
    const int setup = first_setup + lane;
    const bool is_large = queue.setups[setup].area >= large_area;
    Block* begin = &queue.blocks[queue.block_count];
    const Block* end =
        !is_large ? scan_triangle<Size::small>(tests, outlines, lane, setup, tile, begin)
        : covers_tile(outlines, lane)
            ? scan_triangle<Size::whole_tile>(tests, outlines, lane, setup, tile, begin)
            : scan_triangle<Size::large>(tests, outlines, lane, setup, tile, begin);
    if (is_shaded) queue.commit(plan, static_cast<int>(end - begin), is_large);
  }
}

}  // namespace

void scan_triangles(const TileJob& job, const DrawPlan& plan, std::span<const Triangle> triangles,
                    Tile& tile) {
  Queue& queue = tile.queue;
  if (queue.setup_count + lanes > Queue::most_setups) {
    shade_queue(job, tile);
    queue.setup_count = 0;
  }
  Outlines outlines;
  set_up_triangles(job, plan, triangles, &queue.setups[queue.setup_count], outlines);
  const auto count = static_cast<int>(triangles.size());
  const Tests tests = early_tests(plan);
  if (tests.stencil || tests.depth.func != CompareFunc::lequal) {
    scan_all(job, plan, tests, outlines, count, tile);
  } else {  // the usual state, as a constant, leaves no switch in the loops
    scan_all(job, plan, {{}, {CompareFunc::lequal, tests.depth.write}}, outlines, count, tile);
  }
}

RC_SIMD_END
