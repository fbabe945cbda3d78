// The two texels along an axis that a filter mixes (OpenGL 3.3, section 3.8.11).
#pragma once

#include "raster/simd/textures/lookup.h"

RC_SIMD_BEGIN

struct Taps {
  std::array<Plane, 2> index;    // which counts a border's texels too
  std::array<Plane, 2> overrun;  // how far it was clamped; set only where the mode clamps
  Plane share;                   // of the second
  bool has_shares = false;       // if not, the second is not set
  bool has_overruns = false;
};

constexpr bool reaches_border(Wrap mode) {
  return mode == Wrap::clamp || mode == Wrap::clamp_to_border;
}

RC_INLINE Wrap wrap_along(const TexturePlan& texture, int axis) {
  return axis == 2 ? texture.sampler.wrap_r : texture.sampler.wrap[axis];
}

// Without a border. An array has as many layers at every level.
RC_INLINE Float size_along(const TexturePlan& texture, int axis, Int level) {
  const Float first = static_cast<float>(axis == 2 ? texture.layers : texture.size[axis]);
  if (axis == 2 && !texture.is_volume) return first;
  return max(floor(as<Float>(as<Int>(first) - (level << 23))), 1.0F);
}

// `is_linear` has 1 or 0 for each lane, and is null if all would be 0.
void find_taps(const Lookup& lookup, int axis, const Plane& levels, const Plane* is_linear,
               Taps& out);

RC_SIMD_END
