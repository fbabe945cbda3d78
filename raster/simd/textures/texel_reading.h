// Texels of any format, read where they lie.
#pragma once

#include "raster/simd/textures/lookup.h"

RC_SIMD_BEGIN

// Integers, each of which names a texel that there is. A border's texels count in x and y.
struct TexelPlaces {
  const Plane& slices;  // among those of the plan
  const Plane& x;
  const Plane& y;
  const Plane* samples = nullptr;
};

// Sets a plane for each channel that the format has. A depth runs up to max_depth.
void read_texels(const TexturePlan& texture, const TexelPlaces& places, int count, Register& out);

RC_SIMD_END
