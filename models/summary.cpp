#include "models/summary.h"

#include <set>
#include <utility>

#include "models/model.h"

namespace rc {
namespace {

std::vector<ModelSummary::Node> nodes_that_hold_parts(const Model& model) {
  const std::vector<ModelNode>& nodes = model.rig.nodes;
  const std::size_t above_all = nodes.size();
  std::vector<bool> holds_part(nodes.size() + 1);
  for (const ModelPart& part : model.parts) holds_part[part.mounting.node] = true;
  std::vector<std::vector<std::size_t>> children(nodes.size() + 1);  // the last one first
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (!holds_part[i]) continue;
    const std::size_t parent = nodes[i].parent.value_or(above_all);
    holds_part[parent] = true;
    children[parent].push_back(i);
  }
  std::vector<ModelSummary::Node> listed;
  for (std::vector waiting{std::pair(above_all, 0)}; !waiting.empty();) {
    auto [node, depth] = waiting.back();
    waiting.pop_back();
    if (node != above_all && !nodes[node].name.empty())
      listed.push_back({nodes[node].name, depth++});
    for (const std::size_t child : children[node]) waiting.emplace_back(child, depth);
  }
  return listed;
}

}  // namespace

ModelSummary summarize_model(const std::filesystem::path& path, Assets& assets) {
  const Model model = load_model(path, assets, {.maps = MapChoice::none});
  ModelSummary summary{.lower = model.measures.lower,
                       .upper = model.measures.upper,
                       .nodes = nodes_that_hold_parts(model),
                       .variants = model.variants,
                       .lights = std::ssize(model.rig.lights),
                       .warnings = model.warnings};
  std::set<std::size_t> materials;
  for (const ModelPart& part : model.parts) {
    const Mesh& mesh = *part.mesh;
    const auto count = static_cast<std::int64_t>(mesh.primitive_count());
    if (mesh.topology == Topology::triangles) summary.triangles += count;
    if (mesh.topology == Topology::lines) summary.lines += count;
    if (mesh.topology == Topology::points) summary.points += count;
    summary.parts.push_back(part.name);
    const ModelMaterial& material = *part.material;
    if (material.number && materials.insert(*material.number).second) {
      summary.materials.push_back(material.name);
    }
  }
  for (const ModelCamera& camera : model.rig.cameras) summary.cameras.push_back(camera.name);
  for (const Clip& clip : model.rig.clips) summary.animations.push_back({clip.name, clip.seconds});
  return summary;
}

}  // namespace rc
