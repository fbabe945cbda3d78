// Lights and a material, multiplied out once for a draw.
#pragma once

#include <optional>
#include <vector>

#include "frame/shading.h"
#include "raster/plan/textures/texture_plan.h"

namespace rc::raster {

vec3 unit_or_zero(const vec3& v);

// As Shadow.
struct ShadowPlan {
  TexturePlan map;
  vec4 light;  // its position
  mat4 to_map;
  float normal_offset;
  int taps;
  float spacing;
};

// The light must have a shadow.
ShadowPlan plan_shadow(const Light& light, BufferPool& buffers);

struct PlannedLight {
  bool is_directional;
  vec3 position;  // or the unit vector toward a directional light
  vec3 ambient;
  vec3 diffuse;
  vec3 specular;
  std::optional<vec3> attenuation;
  std::optional<Spot> spot;  // with a unit direction, and the cosine of its cutoff
  int shadow = -1;           // a place in the plan's shadows
};

// A material colour that is tracked counts as 1 here, and its terms are then multiplied by the
// vertex colour.
struct LightingPlan {
  TrackedColor tracked = TrackedColor::none;
  float side = 1;  // -1 reverses the normal
  bool normalizes = true;
  bool local_viewer = true;
  vec3 emission{0};
  vec3 ambient{0};
  float alpha = 1;
  std::vector<PlannedLight> lights;
  std::vector<ShadowPlan> shadows;

  std::optional<Highlight> highlight;  // none if it would be black
  bool separate_specular = false;
  vec3 specular{0};  // the material's, which the lights include except under color_shift
  float shininess = 0;
  float roughness = 0;
  float ior = 0;
};

enum class Side { front, back };

// For a shading that has Lighting. Keeps the plan's allocations.
void plan_lighting(const Shading& shading, Side side, BufferPool& buffers, LightingPlan& plan);

}  // namespace rc::raster
