// Percentage-closer filtering of a light's shadow map.
#pragma once

#include "raster/plan/lighting_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// The share of a light that reaches each position. `normal` may have any length, and either sign.
void find_visibility(const ShadowPlan& shadow, const Register& position, const Register& normal,
                     int count, Plane& out);

RC_SIMD_END
