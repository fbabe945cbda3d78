// Wrapping and filtering within a mip level.
#pragma once

#include "raster/simd/color.h"

RC_SIMD_BEGIN

struct Lookup {
  const TexelStore& texture;
  const Register& coordinates;  // s, t and, for a cube map, the face's first entry
  Register& addresses;          // scratch; its last plane is left alone
  int count;
};

// Both write only the first colour of `out`.
void filter_level(const Lookup& lookup, bool is_linear, int level, Register& out);
void filter_levels(const Lookup& lookup, bool is_linear, const Plane& levels, Register& out);

RC_SIMD_END
