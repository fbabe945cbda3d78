// A colour at each vertex, times the base map: what fixed-function GL does unaided.
#include "scenes/techniques/surface.h"

namespace rc {

Painter prepare_unlit(Surface& surface) {
  return
      [base = surface.base_map()](const Shot& shot) { shot.add(shot.unlit({modulating(base)})); };
}

Painter prepare_lambert(Surface& surface) {
  return
      [base = surface.base_map()](const Shot& shot) { shot.add(shot.lambert({modulating(base)})); };
}

Painter prepare_blinn_phong_vertex(Surface& surface) {
  return [base = surface.base_map()](const Shot& shot) {
    FixedFunction shading = shot.unlit({modulating(base)});
    shading.lighting = shot.lighting();
    shading.lighting->material = shot.finish.for_fixed_function();
    shading.separate_specular = true;
    shot.add(std::move(shading));
  };
}

}  // namespace rc
