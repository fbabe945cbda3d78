// Floors, skies and layers cover whole tiles. As in a GPU, such a tile keeps one plane equation in
// place of its depths, until a smaller primitive needs them. Two planes are compared at the
// corners.
#include <algorithm>
#include <limits>
#include <utility>

#include "raster/simd/tiles/tester.h"

RC_SIMD_BEGIN
namespace {

// Calls visit(word, depths) for each vector of every `step`th block, across and down.
template <int samples, class Visit>
RC_INLINE void for_each_depth(const TestTarget& target, const PrimitiveSetup& setup, int step,
                              const Visit& visit) {
  const SampleDepths<samples> depths(target);
  const DepthPlane plane(setup);
  for (int row = 0; row < tile_blocks_across; row += step) {
    for (int column = 0; column < tile_blocks_across; column += step) {
      const Block block(0, column, row);
      for (int i = 0; i < block_pixels; i += lanes) {
        for (int s = 0; s < samples; ++s) {
          visit(block.first_pixel() * samples + s * block_pixels + i,
                depths.of(plane, plane.at(block, i), s));
        }
      }
    }
  }
}

template <class Visit>
RC_INLINE void for_each_depth(const PassPlan& pass, Tile& tile, const CompressedDepths& plane,
                              int step, const Visit& visit) {
  const TestTarget target{pass, *plane.draw, tile};
  pass.samples == 1 ? for_each_depth<1>(target, plane.setup, step, visit)
                    : for_each_depth<most_samples>(target, plane.setup, step, visit);
}

// The bits of floats, in each lane.
struct DepthRange {
  Int least, most;
};

// It is exact: every step that rounds a depth is monotonic in x and in y.
DepthRange range_of(const PassPlan& pass, Tile& tile, const CompressedDepths& plane) {
  const Int clear = as<Int>(Float(plane.setup.depth));
  if (plane.draw == nullptr) return {clear, clear};
  Int least = std::numeric_limits<std::int32_t>::max(), most = 0;
  for_each_depth(pass, tile, plane, tile_blocks_across - 1,
                 [&](std::size_t /*word*/, Float depth) RC_LAMBDA {
                   least = min(least, as<Int>(depth));
                   most = max(most, as<Int>(depth));
                 });
  return {lowest_lane(least), highest_lane(most)};
}

bool have_same_depths(const CompressedDepths& a, const CompressedDepths& b) {
  return a.draw != nullptr && a.setup.anchor == b.setup.anchor && a.setup.depth == b.setup.depth &&
         a.setup.depth_slope == b.setup.depth_slope &&
         a.draw->viewport.depth_bounds == b.draw->viewport.depth_bounds &&
         a.draw->state->is_multisampled == b.draw->state->is_multisampled;
}

}  // namespace

bool passes_as_plane(const DepthTest& test, const TestTarget& target, const PrimitiveSetup& setup) {
  Tile& tile = target.tile;
  if (!tile.compressed_depths || test.func == CompareFunc::notequal) return false;
  const Comparison comparison(test.func);
  const CompressedDepths incoming{setup, &target.draw, false};
  if (have_same_depths(*tile.compressed_depths, incoming))
    return bits_of(comparison.passes(0, 0)) != 0;
  const DepthRange own = range_of(target.pass, tile, incoming);
  const DepthRange stored = range_of(target.pass, tile, *tile.compressed_depths);
  const bool passes = bits_of(comparison.passes(own.least, stored.most) &
                              comparison.passes(own.most, stored.least)) != 0;
  if (passes && test.write) tile.compressed_depths = incoming;
  return passes;
}

void expand_depths(const PassPlan& pass, Tile& tile, bool will_change) {
  if (!tile.compressed_depths) return;
  CompressedDepths& plane = *tile.compressed_depths;
  if (!std::exchange(plane.is_expanded, true)) {
    std::uint32_t* const words = tile.depth;
    if (plane.draw == nullptr) {
      const Float clear = plane.setup.depth;
      for (int i = 0; i < pass.samples * tile_pixels; i += lanes) store(clear, words + i);
    } else {
      for_each_depth(pass, tile, plane, 1,
                     [&](std::size_t word, Float depth) RC_LAMBDA { store(depth, words + word); });
    }
  }
  if (will_change) tile.compressed_depths.reset();
}

RC_SIMD_END
