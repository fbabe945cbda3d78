#include "scenes/lights/lights.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "scenes/meshes/tangents.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

constexpr float no_cone = 180;  // GL's default cutoff

Animated<double> read_cutoff(const Node& node) {
  return node.is_number() && node.number() == no_cone ? no_cone : Range{0, 90}(node);
}

Animated<std::optional<ShadowSettings>> read_shadow(const Node& node) {
  const auto read_side = [](const Node& size) {
    const ivec2 sides = size.is_list() ? read_integer_pair(size, 1, limits::texture_side)
                                       : ivec2(read_integer(size, 1, limits::texture_side));
    if (sides.x != sides.y) size.fail("a shadow map is square; give one number");
    return sides.x;
  };
  return read_switchable<ShadowSettings>(node, [&](Section<ShadowSettings>& section) {
    section.field("size", &ShadowSettings::size, read_side)
        .field("softness", &ShadowSettings::softness, Range{0, 64});
  });
}

Animated<WorldLight> read_light(const Node& node) {
  Animated<WorldLight> animated = Section<WorldLight>(node)
                                      .field("position", &WorldLight::position, read_vec3)
                                      .field("direction", &WorldLight::direction, read_vec3)
                                      .field("cutoff", &WorldLight::cutoff, read_cutoff)
                                      .field("exponent", &WorldLight::exponent, Range{0, 128})
                                      .field("ambient", &WorldLight::ambient, read_color)
                                      .field("diffuse", &WorldLight::diffuse, read_color)
                                      .field("specular", &WorldLight::specular, read_color)
                                      .field("attenuation", &WorldLight::attenuation, read_vec3)
                                      .field("intensity", &WorldLight::intensity, not_negative)
                                      .field("shadow", &WorldLight::shadow, read_shadow)
                                      .finish();
  const WorldLight& light = animated.initial();
  const bool is_spot = light.position && light.direction;
  if (!is_spot && (light.cutoff || light.exponent)) {
    node.fail(R"(a spot light needs both "position" and "direction")");
  }
  if (light.shadow &&
      (!light.direction || (is_spot && light.cutoff.value_or(no_cone) == no_cone))) {
    Fields(node).find("shadow")->fail(
        R"(only a directional or a spot light casts one; give the light a "direction", and a "cutoff" if it has a "position")");
  }
  if (is_spot && !light.cutoff) {
    node.warn("without a \"cutoff\", this is a point light and its direction is ignored");
  }
  return animated;
}

Light light_in_eye_space(const WorldLight& world, const View& view) {
  const dvec3& k = world.attenuation;
  if (std::min({k.x, k.y, k.z}) < 0 || k == dvec3(0)) {
    throw InputError("attenuation: must not be negative, nor all zero");
  }
  Light light{.ambient = world.ambient,
              .diffuse = world.diffuse,
              .specular = world.specular,
              .attenuation = k * dvec3(1, view.unit, view.unit * view.unit)};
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

Animated<std::vector<WorldLight>> read_lights(const Node& node) {
  return list_of(limits::lights, "lights", read_light)(node);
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
