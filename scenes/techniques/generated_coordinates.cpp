// Techniques that make their own texture coordinates, and so work on a mesh without UVs.
#include "scenes/techniques/part_resources.h"

namespace rc {
namespace {

// The map's alpha is left out: only diffuse and the base map make an object translucent.
TextureUnit tinting(TextureHandle map) {
  return combining(std::move(map), CombineFunc::modulate, CombineSource::texture,
                   CombineSource::previous);
}

Effect prepare_ramp(PartResources& resources, TextureHandle ramp, Generator along) {
  if (!resources.material().factors.initial().ramp_plane) {
    along.plane = resources.height_plane(along.space);
  }
  return [base = resources.base_map(), ramp = std::move(ramp), along](Instance& instance) {
    const Generator s{along.mode, instance.factors.ramp_plane.value_or(along.plane), along.space};
    TextureUnit unit = tinting(ramp);
    unit.texgen[0] = resolve(s, instance.view, instance.pose);
    unit.texgen[1] = TexGen{TexGenMode::object_linear, {0, 0, 0, 0.5}};  // the ramp's middle row
    instance.add(instance.lambert({modulating(base), unit}));
  };
}

}  // namespace

Effect prepare_object_linear(PartResources& resources) {
  return prepare_ramp(
      resources, resources.map_or_pattern(MaterialMap::ramp_map, "altitude", Wrap::clamp_to_edge),
      {.mode = TexGenMode::object_linear, .space = PlaneSpace::object});
}

Effect prepare_eye_linear(PartResources& resources) {
  return prepare_ramp(resources,
                      resources.map_or_pattern(MaterialMap::ramp_map, "contours", Wrap::repeat),
                      {.mode = TexGenMode::eye_linear, .space = PlaneSpace::world});
}

Effect prepare_sphere_map(PartResources& resources) {
  TextureUnit reflection =
      tinting(resources.map_or_pattern(MaterialMap::sphere_map, "chrome", Wrap::clamp_to_edge));
  reflection.texgen[0] = reflection.texgen[1] = TexGen{TexGenMode::sphere_map};
  return [reflection, alpha = resources.base_alpha()](Instance& instance) {
    instance.add(instance.unlit({reflection, alpha}));
  };
}

}  // namespace rc
