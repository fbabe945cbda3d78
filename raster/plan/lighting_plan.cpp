#include "raster/plan/lighting_plan.h"

namespace rc::raster {
namespace {

// In double, where no float's square overflows.
vec3 unit_vector(const vec3& vector) { return glm::normalize(dvec3(vector)); }

PlannedLight plan_light(const Light& light, vec3 ambient, vec3 diffuse, vec3 specular) {
  const bool is_directional = light.position.w == 0;
  PlannedLight planned{
      .is_directional = is_directional,
      .position = is_directional ? unit_vector(light.position) : vec3(light.position),
      .ambient = light.ambient * ambient,
      .diffuse = light.diffuse * diffuse,
      .specular = light.specular * specular};
  if (!is_directional && light.attenuation != vec3(1, 0, 0)) {
    planned.attenuation = light.attenuation;
  }
  if (const auto& spot = light.spot) {
    planned.spot = {unit_vector(spot->direction), static_cast<float>(cos_degrees(spot->cutoff)),
                    spot->exponent};
  }
  return planned;
}

}  // namespace

const Lighting* lighting_of(const Shading& shading) {
  if (const auto* model = std::get_if<LightingModel>(&shading)) return &model->lighting;
  const auto& lighting = std::get<FixedFunction>(shading).lighting;
  return lighting ? &*lighting : nullptr;
}

void plan_lighting(const Shading& shading, LightingPlan& plan) {
  const Lighting* lighting = lighting_of(shading);
  if (lighting == nullptr) return;
  const Material& material = lighting->material;
  const auto* model = std::get_if<LightingModel>(&shading);
  const Highlight highlight = model != nullptr ? model->highlight : Highlight::blinn_phong;
  const vec3 ambient = lighting->color_material ? vec3(1) : material.ambient;
  const vec3 diffuse = lighting->color_material ? vec3(1) : vec3(material.diffuse);
  const vec3 specular = highlight == Highlight::color_shift ? vec3(1) : material.specular;

  plan.color_material = lighting->color_material;
  plan.emission = material.emission;
  plan.ambient = lighting->lights->ambient * ambient;
  plan.alpha = material.diffuse.a;
  plan.highlight.reset();
  plan.lights.clear();
  for (const Light& light : lighting->lights->sources) {
    plan.lights.push_back(plan_light(light, ambient, diffuse, specular));
    if (plan.lights.back().specular != vec3(0)) plan.highlight = highlight;
  }
  plan.separate_specular = model != nullptr || std::get<FixedFunction>(shading).separate_specular;
  plan.specular = material.specular;
  plan.shininess = material.shininess;
  plan.roughness = model != nullptr ? model->roughness : 0;
  plan.ior = model != nullptr ? model->ior : 0;
}

}  // namespace rc::raster
