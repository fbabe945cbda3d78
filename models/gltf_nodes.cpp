// Where a glTF's tree of nodes puts its meshes.
#include <utility>

#include "models/gltf_document.h"

namespace rc::models {
namespace {

using NodeTransforms = std::map<std::int64_t, dmat4>;

dmat4 local_transform(const GltfJson& node) {
  dmat4 matrix(1);
  if (node.contains("matrix")) {
    for (int i = 0; i < 16; ++i) node["matrix"].at(i).get_to(matrix[i / 4][i % 4]);
    return matrix;
  }
  const dvec4 rotation = vector_or(node, "rotation", dvec4(0, 0, 0, 1));
  const dvec4 q = rotation == dvec4(0) ? dvec4(0, 0, 0, 1) : glm::normalize(rotation);
  const dvec3 scale = vector_or(node, "scale", dvec3(1));
  for (int i = 0; i < 3; ++i) {
    const dvec3 axis = matrix[i];
    const dvec3 turned = axis + 2.0 * glm::cross(dvec3(q), glm::cross(dvec3(q), axis) + q.w * axis);
    matrix[i] = {turned * scale[i], 0};
  }
  matrix[3] = {vector_or(node, "translation", dvec3(0)), 1};
  return matrix;
}

dmat4 first_matrix(GltfDocument& document, const GltfJson& accessor) {
  document.check_accessor(accessor);
  const std::vector<double> values = document.read_accessor(accessor);
  if (accessor["type"] != "MAT4" || values.empty()) throw InputError("must hold 4x4 matrices");
  dmat4 matrix;
  for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = values[i];
  return matrix;
}

// A skinned mesh follows its joints, not its node, which is often scaled or laid on its back. In
// the pose in which it was bound, every joint puts it in the same place.
std::optional<dmat4> bind_pose(GltfDocument& document, const GltfJson& skin,
                               const NodeTransforms& transforms) {
  const auto joint = transforms.find(to_count(skin.at("joints").at(0)));
  if (joint == transforms.end()) return std::nullopt;
  if (!skin.contains("inverseBindMatrices")) return joint->second;
  return joint->second *
         document.with("accessors", skin["inverseBindMatrices"],
                       [&](const GltfJson& accessor) { return first_matrix(document, accessor); });
}

}  // namespace

std::vector<PlacedNode> nodes_with_meshes(GltfDocument& document) {
  const GltfJson& json = document.json();
  std::vector<PlacedNode> pending;  // each with its parent's transform
  const auto push = [&](const GltfJson& indices, const dmat4& parent) {
    for (auto index = indices.rbegin(); index != indices.rend(); ++index) {
      pending.push_back({to_count(*index), parent});
    }
  };
  if (!member(json, "scenes").empty()) {
    const auto chosen =
        at_place("scene", [&] { return to_count(json.value("scene", GltfJson(0))); });
    document.with("scenes", chosen,
                  [&](const GltfJson& scene) { push(member(scene, "nodes"), dmat4(1)); });
  }
  NodeTransforms transforms;
  std::vector<PlacedNode> placed;
  while (!pending.empty()) {
    const PlacedNode next = pending.back();
    pending.pop_back();
    document.with("nodes", next.index, [&](const GltfJson& node) {
      const dmat4 transform = next.transform * local_transform(node);
      if (!transforms.emplace(next.index, transform).second) {
        throw InputError("is its own ancestor, or has two parents");
      }
      push(member(node, "children"), transform);
      if (node.contains("mesh")) placed.push_back({next.index, transform});
    });
  }
  for (PlacedNode& node : placed) {
    const GltfJson& skin = member(json["nodes"][node.index], "skin");
    if (skin.is_null()) continue;
    const auto pose = [&](const GltfJson& found) { return bind_pose(document, found, transforms); };
    node.transform = document.with("skins", skin, pose).value_or(node.transform);
  }
  return placed;
}

}  // namespace rc::models
