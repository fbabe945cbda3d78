// The highlights that fixed-function GL lacks. Each backend has its own code for their formulas.
#include "scenes/techniques/part_resources.h"

namespace rc {
namespace {

// `defaults` names the highlight. Without `needs_bumps`, only a normal map makes any.
Effect prepare_model(PartResources& resources, LightingModel defaults, bool needs_bumps = false) {
  std::function<NormalMap(const MaterialFactors&)> normal_map;
  if (needs_bumps || (defaults.per_pixel && resources.has(MaterialMap::normal_map))) {
    normal_map = resources.normal_map();
  }
  defaults.base_map = resources.base_map();
  return [defaults, normal_map](Instance& instance) {
    LightingModel shading = defaults;
    shading.lighting = instance.lighting();
    shading.roughness = instance.factors.roughness;
    shading.ior = instance.factors.ior.value_or(defaults.ior);
    if (normal_map) {
      const NormalMap map = normal_map(instance.factors);
      shading.normal_map = map.texture;
      shading.flip_green = map.flip_green;
    }
    instance.add(std::move(shading));
  };
}

}  // namespace

Effect prepare_phong_vertex(PartResources& resources) {
  return prepare_model(resources, {.highlight = Highlight::phong, .per_pixel = false});
}

Effect prepare_phong(PartResources& resources) {
  return prepare_model(resources, {.highlight = Highlight::phong});
}

Effect prepare_blinn_phong(PartResources& resources) {
  return prepare_model(resources, {.highlight = Highlight::blinn_phong});
}

Effect prepare_cook_torrance(PartResources& resources) {
  return prepare_model(resources, {.highlight = Highlight::cook_torrance, .ior = 20});
}

Effect prepare_color_shift(PartResources& resources) {
  return prepare_model(resources, {.highlight = Highlight::color_shift, .ior = 1.5F});
}

Effect prepare_normal_map(PartResources& resources) {
  return prepare_model(resources, {.highlight = Highlight::phong}, true);
}

}  // namespace rc
