// A draw's shading, from its varyings to the colour that is tested and blended, as stages.
#pragma once

#include "frame/frame.h"
#include "raster/plan/lighting_plan.h"
#include "raster/plan/program_builder.h"

namespace rc::raster {

Value emit_shading(ProgramBuilder& b, const Draw& draw, const LightingPlan& lighting);

inline bool is_lit_per_pixel(const Shading& shading) {
  const auto* model = std::get_if<LightingModel>(&shading);
  return model != nullptr && model->per_pixel;
}

}  // namespace rc::raster
