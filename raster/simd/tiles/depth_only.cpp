// A shadow map's triangles leave nothing but the nearest depth. For those, coverage, the test and
// the write are one loop, and no block is listed.
#include "raster/simd/tiles/coverage.h"
#include "raster/simd/tiles/scanning.h"
#include "raster/simd/tiles/tester.h"

RC_SIMD_BEGIN
namespace {

bool keeps_least(CompareFunc func) {
  return func == CompareFunc::less || func == CompareFunc::lequal;
}

template <class Keep>
RC_INLINE void keep_depths(const TestTarget& target, const Contours& contours, int lane, int setup,
                           const Keep& keep) {
  const SampleDepths<1> depths(target);
  const DepthPlane plane(target.tile.queue.setups[setup]);
  std::uint32_t* const tile = target.tile.depth;
  scan_blocks<3, 1>(
      contours, lane, setup, [&](Block /*block*/, ivec2 cell, const auto& outside) RC_LAMBDA {
        std::uint32_t* const words = tile + (cell.y * tile_blocks_across + cell.x) * block_pixels;
        for (int i = 0; i < block_pixels; i += lanes) {
          const Float stored = load(words + i);
          const Float depth = depths.of(plane, plane.at(cell.x, cell.y, i), 0);
          store(select(outside(i, 0), stored, keep(depth, stored)), words + i);
        }
      });
}

}  // namespace

bool leaves_only_depth(const Tests& tests, const TestTarget& target) {
  const CompareFunc func = tests.depth.func;
  return target.draw.state->program->stages.empty() && !tests.stencil && tests.depth.write &&
         (keeps_least(func) || func == CompareFunc::greater || func == CompareFunc::gequal) &&
         !target.pass.has_sample_masks() && target.draw.samples_passed == nullptr;
}

void draw_depths(const DepthTest& test, const TestTarget& target, const Contours& contours,
                 int lane, int setup) {
  if (covers_tile(contours, 1, lane) &&
      passes_as_plane(test, target, target.tile.queue.setups[setup]))
    return;
  expand_depths(target.pass, target.tile, true);
  if (keeps_least(test.func))
    return keep_depths(target, contours, lane, setup,
                       [](Float z, Float stored) RC_LAMBDA { return min(z, stored); });
  keep_depths(target, contours, lane, setup,
              [](Float z, Float stored) RC_LAMBDA { return max(z, stored); });
}

RC_SIMD_END
