#pragma once

#include "raster/plan/shading.h"

namespace rc::raster {

// The lookups, normals and shadows that Op::pbr reads, and then that stage.
Shaded emit_pbr(ProgramBuilder& b, const Pbr& pbr, StatePlan& plan);

}  // namespace rc::raster
