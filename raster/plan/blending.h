// Blending (OpenGL 1.5, section 4.1.8), as stages.
#pragma once

#include "frame/fragment_ops.h"
#include "raster/plan/program_builder.h"

namespace rc::raster {

Value emit_blend(ProgramBuilder& b, const Blend& blend, Value source);

}  // namespace rc::raster
