#pragma once

#include "raster/plan/pbr/pbr_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// Gives one colour. `out` is one of the `registers`.
void shade_pbr(const PbrPlan& plan, const Register* registers, int count, Register& out);

RC_SIMD_END
