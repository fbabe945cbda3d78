// Normal mapping by the DOT3 combiner: base * (ambient terms + Ld Kd N.L).
#include "scenes/techniques/surface.h"

namespace rc {
namespace {

// N.L, from the direction to the first light in the primary colour.
FixedFunction bump_shading(const Shot& shot, const NormalMap& map) {
  const vec3 half(0.5F, map.flip_green ? -0.5F : 0.5F, 0.5F);
  std::vector<vec4> colors;
  colors.reserve(shot.mesh().positions.size());
  for (const vec3& direction : shot.light_in_tangent_space()) {
    colors.emplace_back(direction * half + 0.5F, shot.finish.diffuse.a);
  }
  return {.colors = std::make_shared<const std::vector<vec4>>(std::move(colors)),
          .units = {combining(map.texture, CombineFunc::dot3_rgb, CombineSource::texture,
                              CombineSource::primary_color)}};
}

// Whether all but N.L and the base map is the same at every vertex.
bool is_evenly_lit(const Shot& shot) {
  const std::vector<Light>& lights = shot.view.lights->sources;
  const bool fades = lights[0].position.w != 0 && lights[0].attenuation != vec3(1, 0, 0);
  return lights.size() == 1 && !lights[0].spot && !fades && shot.mesh().colors.empty();
}

void draw_in_one_pass(const Shot& shot, const NormalMap& map, const TextureHandle& base) {
  FixedFunction shading = bump_shading(shot, map);
  const auto add_constant = [&](CombineFunc func, const vec3& color) {
    shading.units.push_back(
        combining(map.texture, func, CombineSource::previous, CombineSource::constant));
    shading.units.back().color = vec4(glm::min(color, 1.0F), 1);
  };
  const Lights& lights = *shot.view.lights;
  const Light& light = lights.sources[0];
  add_constant(CombineFunc::modulate, light.diffuse * vec3(shot.finish.diffuse));
  add_constant(CombineFunc::add,
               shot.finish.emission + (lights.ambient + light.ambient) * shot.finish.ambient);
  if (base) shading.units.push_back(modulating(base));
  shot.add(std::move(shading));
}

// w Ld Kd of the first light. GL's ambient term has the attenuation and the cone, but no N.L.
FixedFunction first_light_strength(const Shot& shot) {
  Light light = shot.view.lights->sources[0];
  light.ambient = std::exchange(light.diffuse, vec3(0));
  FixedFunction shading = shot.lambert({});
  shading.lighting->lights = std::make_shared<const Lights>(Lights{vec3(0), {light}});
  shading.lighting->material.ambient = shot.finish.diffuse;
  shading.lighting->material.emission = vec3(0);
  return shading;
}

FixedFunction remaining_light(const Shot& shot) {
  Lights lights = *shot.view.lights;
  lights.sources[0].diffuse = vec3(0);
  FixedFunction shading = shot.lambert({});
  shading.lighting->lights = std::make_shared<const Lights>(std::move(lights));
  return shading;
}

// The primary colour is taken by the light's direction, so GL's lighting needs passes of its own.
void draw_in_passes(const Shot& shot, const NormalMap& map, const TextureHandle& base) {
  shot.add(bump_shading(shot, map));
  shot.add_blended(first_light_strength(shot), BlendFactor::dst_color, BlendFactor::zero);
  shot.add_blended(remaining_light(shot), BlendFactor::one, BlendFactor::one);
  if (!base || base->format() == TextureFormat::alpha) return;
  shot.add_blended(shot.unlit({{.texture = base, .env = TextureEnv::replace}}),
                   BlendFactor::dst_color, BlendFactor::zero);
}

}  // namespace

Painter prepare_dot3(Surface& surface) {
  surface.require_light();
  const auto normal_map = surface.normal_map();
  return [normal_map, base = surface.base_map()](const Shot& shot) {
    (is_evenly_lit(shot) ? draw_in_one_pass : draw_in_passes)(shot, normal_map(shot.finish), base);
  };
}

}  // namespace rc
