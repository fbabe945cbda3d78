#pragma once

#include "raster/plan/texture_plan.h"
#include "raster/simd/color.h"

RC_SIMD_BEGIN

// Filters a texel for each fragment, and leaves its level of detail, if that was needed, beside it.
void sample(const TexturePlan& texture, const Register& coordinates, int count, Register& out);

RC_SIMD_END
