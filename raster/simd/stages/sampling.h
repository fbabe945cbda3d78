#pragma once

#include "raster/plan/texture_plan.h"
#include "raster/simd/color.h"
#include "raster/simd/stages/filtering.h"

RC_SIMD_BEGIN

// The table of operations says what these take and give. `lod` may be null.
void project_to_cube(const TexturePlan& texture, const Register& directions, int count,
                     Register& out);
void find_footprint(const TexturePlan& texture, const Register& coordinates, int count,
                    Register& out);
void sample(const Lookup& lookup, const Register* lod, Register& out);
void sample_along(const Lookup& lookup, const Register& lod, const Register& footprint,
                  Register& out);

RC_SIMD_END
