// OpenGL 1.5, sections 4.1.5 and 4.1.6.
#include "raster/simd/depth_stencil.h"

RC_SIMD_BEGIN
namespace {

// A triangle's depth, straight from pixel coordinates and so the same in every pass.
struct DepthPlane {
  Float anchor_x, anchor_y, depth, slope_x, slope_y;

  RC_INLINE explicit DepthPlane(const TriangleSetup& setup)
      : anchor_x(setup.anchor.x),
        anchor_y(setup.anchor.y),
        depth(setup.depth),
        slope_x(setup.depth_slope.x),
        slope_y(setup.depth_slope.y) {}

  // For the vector that starts at pixel `i` of a block.
  RC_INLINE Float at(Block block, int i) const {
    const Float dx = load(&pixel_x[block.column()][i]) - anchor_x;
    const Float dy = load(&pixel_y[block.row()][i]) - anchor_y;
    return floor(clamp(depth + (slope_x * dx + slope_y * dy), 0.0F, float{max_depth}));
  }
};

RC_INLINE Int apply_stencil_op(StencilOp op, Int stored, int ref) {
  switch (op) {
    case StencilOp::keep: break;
    case StencilOp::zero: return 0;
    case StencilOp::replace: return ref;
    case StencilOp::incr: return min(stored + 1, 255);
    case StencilOp::decr: return max(stored - 1, 0);
    case StencilOp::invert: return stored ^ 255;
    case StencilOp::incr_wrap: return (stored + 1) & 255;
    case StencilOp::decr_wrap: return (stored - 1) & 255;
  }
  return stored;
}

struct BlockResults {
  unsigned stencil_passed = 0;
  unsigned passed = 0;
};

// Lowers `nearest_replaced` to the stored depths that the fragments which passed have met.
RC_INLINE BlockResults test_block(const Tests& tests, const DepthPlane& plane, Block block,
                                  Tile& tile, Float& nearest_replaced) {
  BlockResults results;
  for (int i = 0; i < block_pixels; i += lanes) {
    const std::size_t pixel = block.first_pixel() + i;
    const Mask covered = mask_of(block.mask() >> i);
    Mask stencil_passed = covered;
    if (const auto& test = tests.stencil) {
      const Float stored = to_float(load<Int>(&tile.stencil[pixel]) & test->mask);
      stencil_passed = covered & compare(test->func, to_float(test->ref & test->mask), stored);
    }
    const Float depth = plane.at(block, i);
    const Float stored_depth = load(&tile.depth[pixel]);
    const Mask passed = stencil_passed & compare(tests.depth.func, depth, stored_depth);
    if (tests.depth.write) store(select(passed, depth, stored_depth), &tile.depth[pixel]);
    if (const auto& test = tests.stencil) {
      const Int stored = load<Int>(&tile.stencil[pixel]);
      Int result = select(covered, apply_stencil_op(test->fail, stored, test->ref), stored);
      result = select(stencil_passed, apply_stencil_op(test->zfail, stored, test->ref), result);
      result = select(passed, apply_stencil_op(test->zpass, stored, test->ref), result);
      store(select_bits(test->write_mask, result, stored), &tile.stencil[pixel]);
    }
    nearest_replaced = select(passed, min(nearest_replaced, stored_depth), nearest_replaced);
    results.stencil_passed |= bits_of(stencil_passed) << i;
    results.passed |= bits_of(passed) << i;
  }
  return results;
}

template <class PlaneOf>
RC_INLINE Survivors keep_passing(const Tests& tests, std::span<Block> blocks, Tile& tile,
                                 const PlaneOf& plane_of) {
  Float nearest_replaced = float{max_depth};
  Block* out = blocks.data();
  for (const Block block : blocks) {
    const unsigned passed =
        test_block(tests, plane_of(block), block, tile, nearest_replaced).passed;
    out = append_if_covered(block.with_mask(passed), out);
  }
  return {out, bits_of(nearest_replaced < float{max_depth}) != 0};
}

}  // namespace

Survivors test_early(const Tests& tests, std::span<Block> blocks, bool is_one_triangle,
                     Tile& tile) {
  if (blocks.empty()) return {blocks.data(), false};
  const auto plane_of = [&](Block block)
                            RC_LAMBDA { return DepthPlane(tile.queue.setups[block.setup()]); };
  if (tests.stencil || tests.depth.func != CompareFunc::lequal) {
    return keep_passing(Tests(tests), blocks, tile, plane_of);
  }

  // The usual state, as a constant, leaves no switch in the loop.
  const Tests usual{{}, {CompareFunc::lequal, tests.depth.write}};
  if (!is_one_triangle) return keep_passing(usual, blocks, tile, plane_of);
  const DepthPlane plane = plane_of(blocks[0]);
  return keep_passing(usual, blocks, tile, [&](Block) RC_LAMBDA { return plane; });
}

void test_late(const Tests& tests, std::span<Block> blocks, Tile& tile, Probe* probe) {
  Float unused = 0.0F;
  for (Block& block : blocks) {
    const DepthPlane plane(tile.queue.setups[block.setup()]);
    const BlockResults results = test_block(tests, plane, block, tile, unused);
    block = block.with_mask(results.passed);
    if (probe == nullptr) continue;
    std::array<float, lanes> depths{};
    store(plane.at(block, probe->lane() / lanes * lanes), depths.data());
    probe->record_depth_stencil(depths[probe->lane() % lanes], results.stencil_passed,
                                results.passed);
  }
}

RC_SIMD_END
