// A colour at each vertex, times the base map: what fixed-function GL does unaided.
#include "scenes/techniques/surface.h"

namespace rc {

Effect prepare_unlit(Surface& surface) {
  return [base = surface.base_map()](Instance& instance) {
    instance.add(instance.unlit({modulating(base)}));
  };
}

Effect prepare_lambert(Surface& surface) {
  return [base = surface.base_map()](Instance& instance) {
    instance.add(instance.lambert({modulating(base)}));
  };
}

Effect prepare_blinn_phong_vertex(Surface& surface) {
  return [base = surface.base_map()](Instance& instance) {
    FixedFunction shading = instance.unlit({modulating(base)});
    shading.lighting = instance.lighting();
    shading.lighting->material = instance.factors.for_fixed_function();
    shading.separate_specular = true;
    instance.add(std::move(shading));
  };
}

}  // namespace rc
