// Physically based shading as one stage, which reads the texels of many others.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/limits.h"
#include "frame/pbr/pbr.h"
#include "raster/plan/pbr/environment_store.h"
#include "raster/plan/textures/texture_plan.h"
#include "shader/operations.h"

namespace rc::raster {

// The places of Op::pbr's operands.
namespace pbr_input {
inline constexpr std::size_t vertex_color = 0, position = 1, normal = 2, clearcoat_normal = 3;
inline constexpr std::size_t tangent = 4, bitangent = 5;
constexpr std::size_t shadow(std::size_t light) { return 6 + light; }
constexpr std::size_t of(PbrRole role) {
  return shadow(limits::lights) + static_cast<std::size_t>(role);
}
inline constexpr std::size_t count = shadow(limits::lights) + pbr_role_count;
static_assert(count <= shader::most_operands);
}  // namespace pbr_input

struct PbrSpot {
  vec3 direction;  // a unit vector
  float cutoff;    // a cosine
  float exponent;
  std::optional<float> fade;  // per unit of cosine within the cutoff
};

struct PbrLight {
  bool is_directional;
  vec3 position;  // or the unit vector toward a directional light
  vec3 color;
  vec3 attenuation;
  float inverse_range;  // 0 for none
  std::optional<PbrSpot> spot;
};

struct PbrPlan {
  PbrFactors factors;
  vec3 dielectric_f0{0};  // before the specular maps, and not yet held to 1
  bool is_opaque = false;
  vec2 anisotropy_turn{1, 0};  // a cosine and a sine

  std::optional<float> alpha_cutoff;
  float scattering = 0;  // the transmitted lobe's alpha over the reflected one's
  mat3 eye_to_volume{1};
  mat4 eye_to_behind{1};
  std::optional<TexturePlan> behind;

  std::vector<PbrLight> lights;
  std::shared_ptr<const EnvironmentStore> environment;
  vec3 ambient{0};  // multiplies the environment's texels, which are 1 if there is none
  mat3 eye_to_environment{1};
  const AlbedoStore* albedos = nullptr;
  bool local_viewer = true;

  float exposure = 1;
  ToneMap tone_map = ToneMap::neutral;
  PbrOutput output = PbrOutput::shaded;
};

PbrPlan plan_pbr(const Pbr& pbr, float lod_bias, BufferPool& buffers);

}  // namespace rc::raster
