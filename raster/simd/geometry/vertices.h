// The parts of vertex shading that have files of their own.
#pragma once

#include "frame/primitives.h"
#include "raster/plan/draw_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// attributes.cpp

// Fills the first `planes` of `out`, for up to a batch of vertices. Lanes past the last vertex
// repeat it. `fallback` stands for an attribute that is missing.
void fetch_attribute(const DrawPlan& draw, int number, vec4 fallback, Range vertices, int planes,
                     Register& out);

// texgen.cpp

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
