#include "scenes/lights/lights.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

Light light_in_eye_space(const WorldLight& world, const View& view) {
  const dvec3& k = world.attenuation;
  if (std::min({k.x, k.y, k.z}) < 0 || k == dvec3(0)) {
    throw InputError("attenuation: must not be negative, nor all zero");
  }
  Light light{.ambient = world.ambient,
              .diffuse = world.diffuse,
              .specular = world.specular,
              .attenuation = view.attenuation_in_eye_space(k)};
  if (world.position) light.position = view.world_to_eye * dvec4(dvec3(*world.position), 1);
  if (!world.direction) return light;
  const vec3 direction = unit_or(view.world_to_eye * *world.direction, dvec3(0));
  if (direction == vec3(0)) throw InputError("direction: must not be zero");
  if (!world.position) light.position = vec4(-direction, 0);
  if (world.cutoff.value_or(no_cone) != no_cone) {
    light.spot = Spot{direction, *world.cutoff, world.exponent.value_or(0)};
  }
  return light;
}

}  // namespace

// A key from above, and weaker ones so that no side is dark and no two are alike.
std::vector<WorldLight> default_lights(bool has_headlight) {
  if (has_headlight) return {WorldLight()};
  const auto shining_from = [](const dvec3& bearing, float level) {
    return WorldLight{
        .direction = dvec4(-bearing, 0), .diffuse = vec3(level), .specular = vec3(level)};
  };
  return {shining_from({2, 4, 3}, 0.85F), shining_from({-4, 1, -2}, 0.55F),
          shining_from({3, -1, -3}, 0.45F), shining_from({-1, -3, 2}, 0.4F)};
}

std::vector<Light> lights_in_eye_space(const std::vector<WorldLight>& lights, const View& view) {
  std::vector<Light> sources;
  try {
    for (const WorldLight& light : lights) sources.push_back(light_in_eye_space(light, view));
  } catch (const InputError& error) {
    throw InputError(fmt::format("lights[{}].{}", sources.size(), error.what()));
  }
  return sources;
}

}  // namespace rc
