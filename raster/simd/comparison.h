// The comparison functions of the alpha, stencil, depth and shadow tests.
#pragma once

#include <array>

#include "frame/fragment_ops.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// Neither operand may be NaN.
RC_INLINE Mask compare(CompareFunc func, Float a, Float b) {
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

// The same with no branch, for integers that aren't negative, or the bits of such floats. For each
// function, the differences d = incoming - stored that pass are `count` consecutive values modulo
// 2^32, so the test is unsigned(d - first) < count. Adding 2^31 to both sides makes that signed.
struct Comparison {
  Int bias, limit;

  RC_INLINE explicit Comparison(CompareFunc func) {
    constexpr std::uint32_t lowest = 0x8000'0000;
    struct Passing {
      std::uint32_t first, count;
    };
    constexpr std::array<Passing, 8> ranges{{{0, 0},                // never
                                             {lowest, lowest},      // less
                                             {0, 1},                // equal
                                             {lowest, lowest + 1},  // lequal
                                             {1, lowest - 1},       // greater
                                             {1, ~0U},              // notequal
                                             {0, lowest},           // gequal
                                             {lowest + 1, ~0U}}};   // always
    const Passing range = ranges[static_cast<int>(func)];
    bias = static_cast<std::int32_t>(lowest - range.first);
    limit = static_cast<std::int32_t>(lowest + range.count);
  }

  RC_INLINE Mask passes(Int incoming, Int stored) const { return incoming - stored + bias < limit; }
};

RC_SIMD_END
