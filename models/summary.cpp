#include "models/summary.h"

#include <set>

#include "models/geometry.h"
#include "models/model.h"

namespace rc {

ModelSummary summarize_model(const std::filesystem::path& path, Assets& assets) {
  const Model model = load_model(path, assets, {.maps = MapChoice::none});
  ModelSummary summary{.lights = std::ssize(model.rig.lights), .warnings = model.warnings};
  models::Extent extent;
  std::set<std::size_t> materials;
  for (const ModelPart& part : model.parts) {
    const Mesh& mesh = *part.mesh;
    const auto count = static_cast<std::int64_t>(mesh.primitive_count());
    if (mesh.topology == Topology::triangles) summary.triangles += count;
    if (mesh.topology == Topology::lines) summary.lines += count;
    if (mesh.topology == Topology::points) summary.points += count;
    for (const vec3& position : mesh.positions)
      extent.add(dvec3(part.transform * dvec4(position, 1)));
    summary.parts.push_back(part.name);
    const ModelMaterial& material = *part.material;
    if (material.number && materials.insert(*material.number).second) {
      summary.materials.push_back(material.name);
    }
  }
  summary.lower = model.origin + extent.lower;
  summary.upper = model.origin + extent.upper;
  for (const ModelCamera& camera : model.rig.cameras) summary.cameras.push_back(camera.name);
  for (const Clip& clip : model.rig.clips) summary.animations.push_back({clip.name, clip.seconds});
  return summary;
}

}  // namespace rc
