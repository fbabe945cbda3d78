// The highlights that fixed-function GL lacks. Each backend has its own code for their formulas.
#include "scenes/techniques/surface.h"

namespace rc {
namespace {

// `defaults` names the highlight. Without `needs_bumps`, only a normal map makes any.
Effect prepare_model(Surface& surface, LightingModel defaults, bool needs_bumps = false) {
  std::function<NormalMap(const MaterialFactors&)> normal_map;
  if (needs_bumps || (defaults.per_pixel && surface.material().normal_map != nullptr)) {
    normal_map = surface.normal_map();
  }
  defaults.base_map = surface.base_map();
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

Effect prepare_phong_vertex(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::phong, .per_pixel = false});
}

Effect prepare_phong(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::phong});
}

Effect prepare_blinn_phong(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::blinn_phong});
}

Effect prepare_cook_torrance(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::cook_torrance, .ior = 20});
}

Effect prepare_color_shift(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::color_shift, .ior = 1.5F});
}

Effect prepare_normal_map(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::phong}, true);
}

}  // namespace rc
