// Normal mapping by the DOT3 combiner: base * (ambient terms + Ld Kd N.L).
#include "scenes/techniques/part_resources.h"

namespace rc {
namespace {

// N.L, from the direction to the first light in the primary colour.
FixedFunction& add_bumps(Instance& instance, const NormalMap& map) {
  const vec3 half(0.5F, map.flip_green ? -0.5F : 0.5F, 0.5F);
  std::vector<vec4> colors;
  colors.reserve(instance.mesh->positions.size());
  for (const vec3& direction : instance.light_in_tangent_space()) {
    colors.emplace_back(direction * half + 0.5F, instance.factors.diffuse.a);
  }
  TechniquePass& pass = instance.add(
      FixedFunction{.units = {combining(map.texture, CombineFunc::dot3_rgb, CombineSource::texture,
                                        CombineSource::primary_color)}});
  Primitives& primitives = pass.own_primitives();
  primitives.attributes[attribute::color] = primitives.own(std::move(colors));
  return std::get<FixedFunction>(pass.state.shading);
}

// Whether all but N.L and the base map is the same at every vertex.
bool is_evenly_lit(const Instance& instance) {
  const std::vector<Light>& lights = instance.view.lights->sources;
  const bool fades = lights[0].position.w != 0 && lights[0].attenuation != vec3(1, 0, 0);
  return lights.size() == 1 && !lights[0].shadow && !lights[0].spot && !fades &&
         instance.mesh->colors.empty();
}

void draw_in_one_pass(Instance& instance, const NormalMap& map, const TextureHandle& base) {
  FixedFunction& shading = add_bumps(instance, map);
  const auto add_constant = [&](CombineFunc func, const vec3& color) {
    shading.units.push_back(
        combining(map.texture, func, CombineSource::previous, CombineSource::constant));
    shading.units.back().color = vec4(glm::min(color, 1.0F), 1);
  };
  const Lights& lights = *instance.view.lights;
  const Light& light = lights.sources[0];
  add_constant(CombineFunc::modulate, light.diffuse * vec3(instance.factors.diffuse));
  add_constant(CombineFunc::add, instance.factors.emission +
                                     (lights.ambient + light.ambient) * instance.factors.ambient);
  if (base) shading.units.push_back(modulating(base));
}

// w Ld Kd of the first light. GL's ambient term has the attenuation and the cone, but no N.L.
FixedFunction first_light_strength(const Instance& instance) {
  Light light = instance.view.lights->sources[0];
  light.ambient = std::exchange(light.diffuse, vec3(0));
  FixedFunction shading = instance.lambert({});
  shading.lighting->lights = std::make_shared<const Lights>(Lights{vec3(0), {light}});
  shading.lighting->material.ambient = instance.factors.diffuse;
  shading.lighting->material.emission = vec3(0);
  return shading;
}

// The same under a shadow, which does not touch the ambient term. A highlight whose exponent is 0
// has no N.L either. Vertex colours cannot stand in for its colour, and take a pass of their own.
void multiply_by_shadowed_strength(Instance& instance) {
  Light light = instance.view.lights->sources[0];
  light.specular = std::exchange(light.diffuse, vec3(0));
  const bool has_colors = !instance.mesh->colors.empty();
  const Material material{.ambient = vec3(0),
                          .diffuse = {0, 0, 0, 1},
                          .specular = has_colors ? vec3(1) : vec3(instance.factors.diffuse),
                          .shininess = 0};
  const Lighting lighting{.lights = std::make_shared<const Lights>(Lights{vec3(0), {light}}),
                          .material = material,
                          .two_side = instance.two_side};
  instance.add_blended(FixedFunction{.lighting = lighting}, BlendFactor::dst_color,
                       BlendFactor::zero);
  if (has_colors) instance.add_blended(FixedFunction{}, BlendFactor::dst_color, BlendFactor::zero);
}

FixedFunction remaining_light(const Instance& instance) {
  Lights lights = *instance.view.lights;
  lights.sources[0].diffuse = vec3(0);
  FixedFunction shading = instance.lambert({});
  shading.lighting->lights = std::make_shared<const Lights>(std::move(lights));
  return shading;
}

// The primary colour is taken by the light's direction, so GL's lighting needs passes of its own.
void draw_in_passes(Instance& instance, const NormalMap& map, const TextureHandle& base) {
  add_bumps(instance, map);
  if (instance.view.lights->sources[0].shadow) {
    multiply_by_shadowed_strength(instance);
  } else {
    instance.add_blended(first_light_strength(instance), BlendFactor::dst_color, BlendFactor::zero);
  }
  instance.add_blended(remaining_light(instance), BlendFactor::one, BlendFactor::one);
  if (!base || base->format == TextureFormat::alpha) return;
  instance.add_blended(instance.unlit({{.texture = base, .env = TextureEnv::replace}}),
                       BlendFactor::dst_color, BlendFactor::zero);
}

}  // namespace

Effect prepare_dot3(PartResources& resources) {
  resources.require_light();
  const auto normal_map = resources.normal_map();
  return [normal_map, base = resources.base_map()](Instance& instance) {
    (is_evenly_lit(instance) ? draw_in_one_pass : draw_in_passes)(
        instance, normal_map(instance.factors), base);
  };
}

}  // namespace rc
