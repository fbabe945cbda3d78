// The highlights that fixed-function GL lacks. Each backend has its own code for their formulas.
#include "scenes/techniques/surface.h"

namespace rc {
namespace {

// `defaults` names the highlight. Without `needs_bumps`, only a normal map makes any.
Painter prepare_model(Surface& surface, LightingModel defaults, bool needs_bumps = false) {
  std::function<NormalMap(const Finish&)> normal_map;
  if (needs_bumps || (defaults.per_pixel && surface.material().normal_map != nullptr)) {
    normal_map = surface.normal_map();
  }
  defaults.base_map = surface.base_map();
  return [defaults, normal_map](const Shot& shot) {
    LightingModel shading = defaults;
    shading.lighting = shot.lighting();
    shading.roughness = shot.finish.roughness;
    shading.ior = shot.finish.ior.value_or(defaults.ior);
    if (normal_map) {
      const NormalMap map = normal_map(shot.finish);
      shading.normal_map = map.texture;
      shading.flip_green = map.flip_green;
    }
    shot.add(std::move(shading));
  };
}

}  // namespace

Painter prepare_phong_vertex(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::phong, .per_pixel = false});
}

Painter prepare_phong(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::phong});
}

Painter prepare_blinn_phong(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::blinn_phong});
}

Painter prepare_cook_torrance(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::cook_torrance, .ior = 20});
}

Painter prepare_color_shift(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::color_shift, .ior = 1.5F});
}

Painter prepare_normal_map(Surface& surface) {
  return prepare_model(surface, {.highlight = Highlight::phong}, true);
}

}  // namespace rc
