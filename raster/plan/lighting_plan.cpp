#include "raster/plan/lighting_plan.h"

namespace rc::raster {
namespace {

PlannedLight plan_light(const Light& light, vec3 ambient, vec3 diffuse, vec3 specular) {
  const bool is_directional = light.position.w == 0;
  PlannedLight planned{
      .is_directional = is_directional,
      .position = is_directional ? unit_or_zero(light.position) : vec3(light.position),
      .ambient = light.ambient * ambient,
      .diffuse = light.diffuse * diffuse,
      .specular = light.specular * specular};
  if (!is_directional && light.attenuation != vec3(1, 0, 0)) {
    planned.attenuation = light.attenuation;
  }
  if (const auto& spot = light.spot) {
    planned.spot = {unit_or_zero(spot->direction), static_cast<float>(cos_degrees(spot->cutoff)),
                    spot->exponent};
  }
  return planned;
}

}  // namespace

// In double, where no float's square overflows.
vec3 unit_or_zero(const vec3& v) { return v == vec3(0) ? v : vec3(glm::normalize(dvec3(v))); }

ShadowPlan plan_shadow(const Light& light, BufferPool& buffers) {
  const Shadow& shadow = *light.shadow;
  return {plan_texture(*shadow.map, 0, buffers),
          light.position,
          shadow.to_map,
          shadow.normal_offset,
          shadow.taps,
          shadow.spacing};
}

void plan_lighting(const Shading& shading, Side side, BufferPool& buffers, LightingPlan& plan) {
  using enum TrackedColor;
  const Lighting& lighting = *lighting_of(shading);
  const bool is_back = side == Side::back;
  Material material =
      is_back ? lighting.back_material.value_or(lighting.material) : lighting.material;
  const TrackedColor tracked = lighting.color_material ? lighting.tracked[is_back ? 1 : 0] : none;
  if (tracked == ambient || tracked == ambient_and_diffuse) material.ambient = vec3(1);
  if (tracked == diffuse || tracked == ambient_and_diffuse) material.diffuse = vec4(1);
  if (tracked == emission) material.emission = vec3(0);
  if (tracked == specular) material.specular = vec3(1);
  const auto* model = std::get_if<LightingModel>(&shading);
  const Highlight highlight = model != nullptr ? model->highlight : Highlight::blinn_phong;
  const vec3 tint = highlight == Highlight::color_shift ? vec3(1) : material.specular;

  plan.tracked = tracked;
  plan.side = is_back ? -1 : 1;
  plan.local_viewer = lighting.local_viewer;
  plan.emission = material.emission;
  plan.ambient = lighting.lights->ambient * material.ambient;
  plan.alpha = material.diffuse.a;
  plan.highlight.reset();
  plan.lights.clear();
  plan.shadows.clear();
  for (const Light& light : lighting.lights->sources) {
    PlannedLight& planned =
        plan.lights.emplace_back(plan_light(light, material.ambient, material.diffuse, tint));
    if (planned.specular != vec3(0)) plan.highlight = highlight;
    if (!light.shadow) continue;
    planned.shadow = static_cast<int>(plan.shadows.size());
    plan.shadows.push_back(plan_shadow(light, buffers));
  }
  plan.separate_specular = model != nullptr || std::get<FixedFunction>(shading).separate_specular;
  plan.specular = material.specular;
  plan.shininess = material.shininess;
  plan.roughness = model != nullptr ? model->roughness : 0;
  plan.ior = model != nullptr ? model->ior : 0;
}

}  // namespace rc::raster
