// Lookups in a depth buffer (OpenGL 1.5, section 3.8.14), and shadows.
#pragma once

#include "raster/plan/lighting_plan.h"
#include "raster/simd/color.h"

RC_SIMD_BEGIN

// `lod` says where the texture is minified, if the sampler has two filters.
void sample_depth(const TexturePlan& texture, const Register& coordinates, const Plane& lod,
                  int count, Register& out);

// The share of a light that reaches each position. `normal` may have any length, and either sign.
void find_visibility(const ShadowPlan& shadow, const Register& position, const Register& normal,
                     int count, Plane& out);

RC_SIMD_END
