// The lighting equation, for vertices and for fragments alike.
#pragma once

#include "raster/plan/lighting_plan.h"
#include "raster/simd/color.h"

RC_SIMD_BEGIN

struct LightingInputs {
  const Register& position;
  const Register& normal;         // of any length
  const Register& tint;           // read only if a colour is tracked
  const Register& smooth_normal;  // read only for shadows
};

// Gives the primary and the secondary colour.
void light(const LightingPlan& plan, const LightingInputs& in, int count, Register& out);

// Takes a tangent-space normal from a texel into eye space.
void perturb_normal(const Register& normal, const Register& tangent, const Register& bitangent,
                    const Register& texel, bool flip_green, int count, Register& out);

RC_SIMD_END
