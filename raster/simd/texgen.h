#pragma once

#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// What coordinates can be generated from. The last two are in eye space.
struct TexGenInputs {
  const Register& object;
  const Register& eye;
  const Register& unit_normal;
};

// Takes the mesh's (u, v) to what fragments interpolate: (s, t, r, q).
void generate_coordinates(const TextureUnit& unit, const TexGenInputs& inputs, int count,
                          Register& coordinates);

RC_SIMD_END
