// A texture unit's lookups in a depth buffer.
#pragma once

#include "raster/plan/texture_plan.h"
#include "raster/simd/color.h"

RC_SIMD_BEGIN

// `lod` says where the texture is minified, if the sampler has two filters.
void sample_depth(const TexturePlan& texture, const Register& coordinates, const Register* lod,
                  int count, Register& out);

RC_SIMD_END
