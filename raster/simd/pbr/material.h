#pragma once

#include "raster/plan/executable.h"
#include "raster/plan/pbr/pbr_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

void shade_pbr(const PbrPlan& plan, const Stage& stage, Register* registers, int count);

RC_SIMD_END
