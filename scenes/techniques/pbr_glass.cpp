#include "scenes/techniques/pbr_glass.h"

#include <algorithm>
#include <utility>

#include "scenes/environment/refraction.h"

namespace rc {
namespace {

double mean_scale(const glm::dmat3& matrix) {
  return (glm::length(matrix[0]) + glm::length(matrix[1]) + glm::length(matrix[2])) / 3;
}

bool has_volume(const PbrFactors& factors) { return factors.thickness > 0; }

}  // namespace

PbrGlass::PbrGlass(PartResources& resources, bool is_rough)
    : refracts_(is_rough || resources.material().physical.is_ever(has_volume)),
      cutoff_(resources.part().cutoff),
      applied_(resources.part().source->applied),
      file_unit_(mean_scale(resources.object().placement) /
                 mean_scale(resources.object().asset->placement)) {
  (refracts_ ? resources.part().refracts : resources.part().is_translucent) = true;
}

// A thickness is in the coordinates of the file's mesh, and an attenuation distance in those of the
// whole file. So a node's scale deepens the colour, and that of the scene's object does not.
void PbrGlass::measure_in_eye_space(const Instance& instance, Pbr& shading) const {
  PbrFactors& factors = shading.factors;
  const glm::dmat3 to_eye = glm::dmat3(instance.pose.mesh_to_eye) * applied_;
  const double scale = mean_scale(to_eye);
  factors.thickness = std::min(factors.thickness * scale, 1e15);
  factors.attenuation_distance *= static_cast<float>(
      file_unit_ * mean_scale(instance.view.world_to_eye * instance.pose.object_to_world));
  if (const mat3 inverse = glm::inverse(to_eye / scale); is_finite(inverse))
    shading.refraction.eye_to_volume = inverse;
}

void PbrGlass::add(Pbr shading, Instance& instance) const {
  shading.alpha_cutoff = cutoff_;
  if (!refracts_) {
    for (const auto& [output, blend] : glass_blends(instance.view.is_opaque)) {
      shading.output = output;
      FragmentOps& ops = instance.add(shading).state.ops;
      ops.blend = blend;
      ops.depth.write = output == PbrOutput::glass_light;  // or farther walls would only darken
    }
    return;
  }
  measure_in_eye_space(instance, shading);
  shading.output = PbrOutput::refracted;
  const bool has_holes = !shading.is_opaque;
  FragmentOps& ops = instance.add(std::move(shading)).state.ops;
  if (has_holes) ops.alpha_test = {CompareFunc::greater, 0};
}

}  // namespace rc
