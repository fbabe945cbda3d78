#include "scenes/environment/environment.h"

#include <numbers>

#include "frame/mesh.h"
#include "frame/pbr/color.h"
#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

// glTF's lux and candela multiply the BRDF, where a scene's light multiplies pi times that.
Light light_of_model(const ModelLight& source, const View& view) {
  const dmat4 pose = view.world_to_eye * source.pose;
  const vec3 backward = glm::normalize(dvec3(pose[2]));
  Light light{.position = vec4(backward, 0),
              .diffuse = source.color * (source.intensity * std::numbers::inv_pi_v<float>)};
  if (source.kind == ModelLight::Kind::directional) return light;
  light.position = vec4(dvec3(pose[3]), 1);
  light.attenuation = view.attenuation_in_eye_space({0, 0, 1});
  if (source.range) light.range = *source.range / view.unit;
  if (source.kind == ModelLight::Kind::spot) {
    light.spot = Spot{.direction = -backward,
                      .cutoff = static_cast<float>(source.outer_cone),
                      .inner = source.inner_cone};
  }
  return light;
}

Lights linear_lights(const View& view) {
  Lights lights{linear_of(view.lights->ambient), {}};
  if (!view.has_default_lights || view.model_lights.empty()) lights.sources = view.lights->sources;
  for (std::size_t i = 0; i < lights.sources.size(); ++i) {
    Light& light = lights.sources[i];
    light.diffuse = linear_of(light.diffuse) * view.world_lights[i].intensity;
    lights.ambient += linear_of(light.ambient);
  }
  for (const ModelLight& light : view.model_lights)
    lights.sources.push_back(light_of_model(light, view));
  return lights;
}

dmat4 world_to_environment(const Surroundings& surroundings) {
  dmat4 to_heading(1);
  if (surroundings.from_camera) {
    const dvec3 right = unit_or(surroundings.camera_right * dvec3(1, 0, 1), {1, 0, 0});
    to_heading[0] = {right.x, 0, -right.z, 0};
    to_heading[2] = {right.z, 0, right.x, 0};
  }
  return rotation(-surroundings.rotate, {0, 1, 0}) * to_heading;
}

}  // namespace

void light_physically(const std::optional<Surroundings>& surroundings, View& view) {
  Lights lights = linear_lights(view);
  if (surroundings) {
    lights.ambient = linear_of(surroundings->color) * surroundings->intensity;
    const glm::dmat3 turned(world_to_environment(*surroundings) * view.eye_to_world);
    view.physical.environment = surroundings->map;
    view.physical.eye_to_environment = turned / glm::length(turned[0]);
  }
  view.physical.lights = std::make_shared<const Lights>(std::move(lights));
  view.physical.local_viewer = view.is_perspective();
}

Draw draw_backdrop(const View& view) {
  const dmat4 clip_to_eye = glm::inverse(dmat4(view.projection));
  MeshData quad{.indices = {0, 1, 2, 2, 1, 3}};
  for (int corner = 0; corner < 4; ++corner) {
    const dvec4 point = clip_to_eye * dvec4(corner % 2 == 0 ? -2 : 2, corner < 2 ? -2 : 2, 0, 1);
    quad.positions.emplace_back(point / point.w);
  }
  Pbr shading = view.physical;
  shading.lights = std::make_shared<const Lights>(Lights{shading.lights->ambient, {}});
  shading.output = PbrOutput::backdrop;
  DrawState state{.shading = std::move(shading)};
  state.ops.depth = {CompareFunc::always, false};
  return {.label = "environment",
          .primitives = primitives_of(std::move(quad)),
          .projection = view.projection,
          .state = std::move(state)};
}

}  // namespace rc
