// Wrapping and filtering within a mip level.
#pragma once

#include "raster/plan/texture_plan.h"
#include "raster/simd/color.h"

RC_SIMD_BEGIN

// The rim does the rest of the work, and all of it for the last two modes.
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

struct Lookup {
  const TexturePlan& texture;
  const Register& coordinates;  // s, t, and then r or the number of a cube map's face
  int count;
};

// Both write only the first colour of `out`.
void filter_level(const Lookup& lookup, bool is_linear, int level, Register& out);
void filter_levels(const Lookup& lookup, bool is_linear, const Plane& levels, Register& out);

RC_SIMD_END
