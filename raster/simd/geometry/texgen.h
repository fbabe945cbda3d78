#pragma once

#include "raster/plan/state_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// What coordinates can be generated from. The last two are in eye space.
struct TexGenInputs {
  const Register& object;
  const Register& eye;
  const Register& unit_normal;
};

bool needs_normals(const CoordinatePlan& plan);

// Takes a vertex's (s, t, r, q) to what fragments interpolate.
void generate_coordinates(const CoordinatePlan& plan, const TexGenInputs& inputs, int count,
                          Register& coordinates);

RC_SIMD_END
