#pragma once

#include "raster/simd/color.h"

RC_SIMD_BEGIN

// Filters a texel for each fragment, and leaves its level of detail, if that was needed, beside it.
void sample(const TexelStore& texture, const Register& coordinates, float lod_bias, int count,
            Scratch& scratch, Register& out);

RC_SIMD_END
