#include "scenes/lights/model_lights.h"

#include <algorithm>
#include <numbers>

#include "scenes/box.h"

namespace rc {
namespace {

// A white matte face shows as 1 under this many lux.
constexpr double full_light = std::numbers::pi;

// Exporters write real candela, which take a camera's exposure: Blender's lamp has 54,000. We judge
// by the far side of the model at rest, since a lamp may lie right beside a face.
double dimming_of(const MeshAsset& model) {
  Box box;
  for (const ModelGeometry::Part& part : model.all_parts()) {
    for (int corner = 0; corner < 8; ++corner)
      box.add(dvec3(model.placement * part.transform *
                    dvec4(box_of(part.mesh->bounds()).corner(corner), 1)));
  }
  double lux = 0;
  for (const ModelLight& light : model.lights) {
    const double far =
        glm::distance(dvec3(light.pose[3]), box.centre()) + glm::length(box.size()) / 2;
    const double intensity =
        light.intensity * std::max({light.color.r, light.color.g, light.color.b});
    if (light.kind == ModelLight::Kind::directional) {
      lux += intensity;
    } else if (!light.range || *light.range >= far) {
      lux += intensity / (far * far);
    }
  }
  return lux > 16 * full_light ? full_light / lux : 1;
}

}  // namespace

std::vector<ModelLight> model_lights_of(std::span<const PosedObject> objects, bool may_dim) {
  std::vector<ModelLight> lights;
  for (const PosedObject& posed : objects) {
    const Object& object = *posed.object;
    if (!posed.is_visible || !object.is_physical() || object.asset->lights.empty()) continue;
    const double dimming = may_dim ? dimming_of(*object.asset) : 1;
    // A normalised model is lit as it was, though its lamps are nearer or farther.
    const double scale = glm::length(object.upright[0]);
    for (ModelLight light : posed.moment ? posed.moment->lights : object.asset->lights) {
      light.pose = posed.file_to_world() * light.pose;
      if (light.range) *light.range *= scale;
      light.intensity *=
          dimming * (light.kind == ModelLight::Kind::directional ? 1 : scale * scale);
      lights.push_back(light);
    }
  }
  return lights;
}

}  // namespace rc
