// Blending (OpenGL 1.5, section 4.1.8), as stages.
#pragma once

#include "core/fragment_ops.h"
#include "raster/program_builder.h"

namespace rc::raster {

Value emit_blend(ProgramBuilder& b, const Blend& blend, Value source);

}  // namespace rc::raster
