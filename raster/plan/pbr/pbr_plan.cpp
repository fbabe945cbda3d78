#include "raster/plan/pbr/pbr_plan.h"

#include <algorithm>

#include "raster/plan/lighting_plan.h"

namespace rc::raster {
namespace {

PbrSpot plan_spot(const Spot& spot) {
  const double cutoff = cos_degrees(spot.cutoff);
  PbrSpot planned{unit_or_zero(spot.direction), static_cast<float>(cutoff), spot.exponent, {}};
  if (spot.inner) planned.fade = 1 / std::max(cos_degrees(*spot.inner) - cutoff, 0.001);
  return planned;
}

PbrLight plan_light(const Light& light) {
  const bool is_directional = light.position.w == 0;
  return {.is_directional = is_directional,
          .position = is_directional ? unit_or_zero(light.position) : vec3(light.position),
          .color = light.diffuse,
          .attenuation = light.attenuation,
          .inverse_range = light.range ? 1 / *light.range : 0,
          .spot = light.spot ? std::optional(plan_spot(*light.spot)) : std::nullopt};
}

}  // namespace

PbrPlan plan_pbr(const Pbr& pbr, float lod_bias, BufferPool& buffers) {
  const float amplitude = (pbr.factors.ior - 1) / (pbr.factors.ior + 1);
  PbrPlan plan{.factors = pbr.factors,
               .dielectric_f0 = amplitude * amplitude * pbr.factors.specular_color,
               .is_opaque = pbr.is_opaque,
               .alpha_cutoff = pbr.alpha_cutoff,
               .scattering = std::clamp(2 * (pbr.factors.ior - 1), 0.0F, 1.0F),
               .eye_to_volume = pbr.refraction.eye_to_volume,
               .eye_to_behind = pbr.refraction.eye_to_behind,
               .ambient = pbr.lights->ambient,
               .eye_to_environment = pbr.eye_to_environment,
               .albedos = &albedo_store(),
               .local_viewer = pbr.local_viewer,
               .exposure = pbr.exposure,
               .tone_map = pbr.tone_map,
               .output = pbr.output};
  for (const Light& light : pbr.lights->sources) plan.lights.push_back(plan_light(light));
  if (pbr.environment) {
    plan.environment =
        pbr.environment->memo().get<EnvironmentStore>(*pbr.environment, std::monostate());
    plan.ambient *= plan.environment->unit;
  }
  if (const float turn = pbr.factors.anisotropy_rotation; turn != 0)
    plan.anisotropy_turn = vec2(cos_degrees(turn), sin_degrees(turn));
  if (const TextureHandle& behind = pbr.refraction.behind)
    plan.behind = plan_texture(*behind, lod_bias, buffers, true);
  return plan;
}

}  // namespace rc::raster
