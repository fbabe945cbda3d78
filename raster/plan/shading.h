// Fixed function and the lighting models as instructions, by their files.
#pragma once

#include <span>

#include "raster/plan/program_builder.h"

namespace rc::raster {

// shading.cpp: from a draw's varyings to the colour that is tested and blended

struct Shaded {
  Value color;
  Value normal = no_value;  // of the front face, where it is not just the interpolated one
};

Shaded emit_shading(ProgramBuilder& b, const DrawState& state, DrawSignature signature,
                    StatePlan& plan);

bool is_lit_per_pixel(const Shading& shading);

// pbr/pbr_shading.cpp

// The lookups, normals and shadows that Op::pbr reads, and then that stage.
Shaded emit_pbr(ProgramBuilder& b, const Pbr& pbr, StatePlan& plan);

// combining.cpp: texture environments (OpenGL 1.5, section 3.8.13)

struct CombinerInputs {
  Value primary;
  Value previous;
  Value texel;
  std::span<const Value> crossbar;
};

Value emit_environment(ProgramBuilder& b, const TextureUnit& unit, const CombinerInputs& inputs);

// blending.cpp: section 4.1.8

// `second` is the second source, or no_value.
Value emit_blend(ProgramBuilder& b, const Blend& blend, Value source, Value second,
                 Value destination);

}  // namespace rc::raster
