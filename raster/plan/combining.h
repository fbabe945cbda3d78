// Texture environments (OpenGL 1.5, section 3.8.13), as stages.
#pragma once

#include <span>

#include "frame/texture_unit.h"
#include "raster/plan/program_builder.h"

namespace rc::raster {

struct CombinerInputs {
  Value primary;
  Value previous;
  Value texel;
  std::span<const Value> crossbar;
};

Value emit_environment(ProgramBuilder& b, const TextureUnit& unit, const CombinerInputs& inputs);

}  // namespace rc::raster
