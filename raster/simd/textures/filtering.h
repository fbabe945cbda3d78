// Wrapping, and filtering in fixed point within a mip level of a TexelStore.
#pragma once

#include "raster/simd/color.h"
#include "raster/simd/textures/lookup.h"

RC_SIMD_BEGIN

// Brings s into [0, 1], unless the mode clamps to the edge or the border. What lies just past an
// edge is in the TexelStore's rim, so a footprint's other texels need no wrapping.
RC_INLINE Float wrap(Wrap mode, Float s) {
  switch (mode) {
    case Wrap::repeat: return s - floor(s);
    case Wrap::mirrored_repeat: return abs(s - 2.0F * floor(0.5F * s + 0.5F));
    case Wrap::clamp: return clamp(s, 0.0F, 1.0F);
    case Wrap::clamp_to_edge:
    case Wrap::clamp_to_border: break;
  }
  return s;
}

// Both write only the first colour of `out`.
void filter_level(const Lookup& lookup, bool is_linear, int level, Register& out);
void filter_levels(const Lookup& lookup, bool is_linear, const Plane& levels, Register& out);

RC_SIMD_END
