// Lights and a material, multiplied out once for a draw.
#pragma once

#include <optional>
#include <vector>

#include "frame/shading.h"

namespace rc::raster {

struct PlannedLight {
  bool is_directional;
  vec3 position;  // or the unit vector toward a directional light
  vec3 ambient;
  vec3 diffuse;
  vec3 specular;
  std::optional<vec3> attenuation;
  std::optional<Spot> spot;  // with a unit direction, and the cosine of its cutoff
};

// primary = emission + tint * (ambient + the lights' ambient and diffuse terms), where the tint is
// the vertex colour under `color_material`. Otherwise it is 1, and the rest includes the material.
struct LightingPlan {
  bool color_material = false;
  vec3 emission{0};
  vec3 ambient{0};
  float alpha = 1;
  std::vector<PlannedLight> lights;

  std::optional<Highlight> highlight;  // none if it would be black
  bool separate_specular = false;
  vec3 specular{0};  // the material's, which the lights include except under color_shift
  float shininess = 0;
  float roughness = 0;
  float ior = 0;
};

// Keeps the plan's allocations.
void plan_lighting(const Shading& shading, LightingPlan& plan);

// Null for an unlit draw.
const Lighting* lighting_of(const Shading& shading);

}  // namespace rc::raster
