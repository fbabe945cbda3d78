// OpenGL 1.5, section 3.8.8.
#pragma once

#include <cstring>

#include "raster/simd/textures/lookup.h"

RC_SIMD_BEGIN

inline constexpr int lod_one = 1 << lod_bits;

// Something of the two sides of a pixel's footprint.
struct Sides {
  Float across, down;
};

// The change in one coordinate: as given, or else across its quad.
RC_INLINE Sides steps_along(int axis, const Coordinates& coordinates, const Gradients* gradients,
                            std::ptrdiff_t i) {
  if (gradients != nullptr)
    return {load(gradients->across[axis], i), load(gradients->down[axis], i)};
  const Float value = load(coordinates[axis], i);
  const Float change = value - from_quad_lane<0>(value);
  return {from_quad_lane<1>(change), from_quad_lane<2>(change)};
}

RC_INLINE Float squared_length(Float du, Float dv) {
  return clamp(du * du + dv * dv, tiny, 1 / tiny);
}

// log2 of the longer side of a pixel's footprint, given the squares of both in texels. For a float
// x, (bits(x) - bits(1)) / 2^23 is log2(x) at powers of two and linear between them, which is the
// logarithm that llvmpipe uses too. One more shift halves it, for the square root.
RC_INLINE Int level_of_detail(Float across, Float down) {
  return (as<Int>(max(across, down)) - as<Int>(Float(1.0F))) >> (23 + 1 - lod_bits);
}

struct LodRange {
  int lowest, highest;
};

RC_INLINE LodRange range_of(const Register& lod) {
  LodRange range;
  std::memcpy(&range, lod[1].values.data(), sizeof range);
  return range;
}

// For explicit_lod(). It is exact.
RC_INLINE Float in_levels(Int lod) { return to_float(lod) * (1.0F / lod_one); }

// Both add the texture's bias and apply its limits. The first is for one that is no cube map.
void implicit_lod(const TexturePlan& texture, const Coordinates& coordinates, int count,
                  Register& out);
void explicit_lod(const TexturePlan& texture, const Plane& levels, int count, Register& out);

RC_SIMD_END
