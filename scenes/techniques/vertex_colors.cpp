// A colour at each vertex, times the base map: what fixed-function GL does unaided.
#include "scenes/techniques/part_resources.h"

namespace rc {

Effect prepare_unlit(PartResources& resources) {
  // For the lit techniques' sake, a file's unlit colour may have become emission over black.
  const PartMaterial& material = resources.material();
  const bool is_emitted = material.file->physical.unlit && !material.overrides_diffuse &&
                          vec3(material.factors.initial().diffuse) == vec3(0);
  return [is_emitted, base = resources.base_map()](Instance& instance) {
    FixedFunction shading = instance.unlit({modulating(base)});
    if (is_emitted) shading.color = vec4(instance.factors.emission, shading.color.a);
    instance.add(std::move(shading));
  };
}

Effect prepare_shader(PartResources& /*resources*/) {
  return [](Instance& instance) { instance.add(instance.unlit({})); };
}

Effect prepare_lambert(PartResources& resources) {
  return [base = resources.base_map()](Instance& instance) {
    instance.add(instance.lambert({modulating(base)}));
  };
}

Effect prepare_blinn_phong_vertex(PartResources& resources) {
  return [base = resources.base_map()](Instance& instance) {
    FixedFunction shading = instance.unlit({modulating(base)});
    shading.lighting = instance.lighting();
    shading.lighting->material = instance.factors.for_fixed_function();
    shading.separate_specular = true;
    instance.add(std::move(shading));
  };
}

}  // namespace rc
