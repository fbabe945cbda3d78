#pragma once

#include <span>

#include "raster/plan/pbr.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// `inputs` go by pbr_input, and a `side` of -1 reverses the normals. Gives one colour.
void shade_pbr(const PbrPlan& plan, std::span<const Register* const> inputs, float side, int count,
               Register& out);

RC_SIMD_END
