// The stencil and depth tests (OpenGL 1.5, sections 4.1.5 and 4.1.6), for early and late use.
#pragma once

#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// No operand may be NaN.
template <class Vector>
RC_INLINE Mask compare(CompareFunc func, Vector a, Vector b) {
  switch (func) {
    case CompareFunc::never: return mask_of(0);
    case CompareFunc::less: return a < b;
    case CompareFunc::equal: return a == b;
    case CompareFunc::lequal: return a <= b;
    case CompareFunc::greater: return a > b;
    case CompareFunc::notequal: return !(a == b);
    case CompareFunc::gequal: return a >= b;
    case CompareFunc::always: break;
  }
  return !mask_of(0);
}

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
  RC_INLINE Float at(int column, int row, int i) const {
    const Float in_row = depth + slope_y * (load(&pixel_y[row][i]) - anchor_y);
    const Float exact = in_row + slope_x * (load(&pixel_x[column][i]) - anchor_x);
    return floor(clamp(exact, 0.0F, float{max_depth}));
  }
};

RC_INLINE Mask test_depth(DepthTest test, Float depth, Mask covered, float* buffer) {
  const Float stored = load(buffer);
  const Mask passed = covered & compare(test.func, depth, stored);
  if (test.write) store(select(passed, depth, stored), buffer);
  return passed;
}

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

struct Tests {
  std::optional<StencilTest> stencil;
  DepthTest depth;
};

struct TestResults {
  Mask stencil_passed;
  Mask passed;
};

// For the vector that starts at `pixel` in the tile.
RC_INLINE TestResults test_depth_stencil(const Tests& tests, Float depth, Mask covered, Tile& tile,
                                         int pixel) {
  if (!tests.stencil) return {covered, test_depth(tests.depth, depth, covered, &tile.depth[pixel])};
  const StencilTest& test = *tests.stencil;
  const Int stored = load<Int>(&tile.stencil[pixel]);
  const Mask stencil_passed =
      covered & compare(test.func, to_float(test.ref & test.mask), to_float(stored & test.mask));
  const Mask passed = test_depth(tests.depth, depth, stencil_passed, &tile.depth[pixel]);
  Int result = select(covered, apply_stencil_op(test.fail, stored, test.ref), stored);
  result = select(stencil_passed, apply_stencil_op(test.zfail, stored, test.ref), result);
  result = select(passed, apply_stencil_op(test.zpass, stored, test.ref), result);
  store(select_bits(test.write_mask, result, stored), &tile.stencil[pixel]);
  return {stencil_passed, passed};
}

RC_SIMD_END
