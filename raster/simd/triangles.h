// A vector of triangles, as both binning and setup see them.
#pragma once

#include "raster/simd/functions.h"

RC_SIMD_BEGIN

struct Corner {
  Int x, y;
  Float depth, inverse_w;
};

// Inclusive.
struct Box {
  Int left, top, right, bottom;
};

template <class Address>
RC_INLINE Corner load_corner(const Address& address) {
  const Words words = load_records(address);
  return {as<Int>(words.w0), as<Int>(words.w1), words.w2, words.w3};
}

// Positive if clockwise as seen, in square subpixels. The sign is exact: floats can cancel only
// where the result is small, and there the low 32 bits are all of it.
RC_INLINE Float twice_area(const Corner& a, const Corner& b, const Corner& c) {
  const Int x1 = b.x - a.x, y1 = b.y - a.y, x2 = c.x - a.x, y2 = c.y - a.y;
  const Float estimate = to_float(x1) * to_float(y2) - to_float(y1) * to_float(x2);
  return select(abs(estimate) < 0x1p30F, to_float(x1 * y2 - y1 * x2), estimate);
}

// The pixel centres in the bounding box and from `first` to `last`.
RC_INLINE Box pixel_box(const Corner& a, const Corner& b, const Corner& c, ivec2 first,
                        ivec2 last) {
  return {max((min(min(a.x, b.x), c.x) + (subpixels - 1)) >> subpixel_bits, first.x),
          max((min(min(a.y, b.y), c.y) + (subpixels - 1)) >> subpixel_bits, first.y),
          min(max(max(a.x, b.x), c.x) >> subpixel_bits, last.x),
          min(max(max(a.y, b.y), c.y) >> subpixel_bits, last.y)};
}

// One value for each lane, where scalar code can reach them.
using LaneInts = std::array<std::int32_t, lanes>;

RC_SIMD_END
