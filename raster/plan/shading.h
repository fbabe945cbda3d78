// A draw's shading, from its varyings to the colour that is tested and blended, as stages.
#pragma once

#include "raster/plan/program_builder.h"

namespace rc::raster {

struct Shaded {
  Value color;
  Value normal = no_value;  // of the front face, where it is not just the interpolated one
};

Shaded emit_shading(ProgramBuilder& b, const DrawState& state, DrawSignature signature,
                    StatePlan& plan);

bool is_lit_per_pixel(const Shading& shading);

}  // namespace rc::raster
