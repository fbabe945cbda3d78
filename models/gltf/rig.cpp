#include "models/gltf/rig.h"

#include <algorithm>
#include <numbers>
#include <set>

#include "models/posing.h"

namespace rc::models {
namespace {

double in_degrees(double radians) { return radians * 180 / std::numbers::pi; }

ModelCamera to_camera(const GltfJson& json) {
  const bool is_flat = json["type"].string() == "orthographic";
  const GltfJson lens = json[is_flat ? "orthographic" : "perspective"];
  ModelCamera camera{.name = json.name(),
                     .near = lens["znear"].number_if_any(),
                     .far = lens["zfar"].number_if_any()};
  if (is_flat) {
    camera.ortho = std::abs(lens["ymag"].number());
  } else {
    camera.fov = in_degrees(lens["yfov"].number());
  }
  if (camera.ortho == 0.0 || camera.fov <= 0 || camera.fov >= 180)
    throw InputError("it sees nothing");
  return camera;
}

ModelLight to_light(const GltfJson& json) {
  const std::string& type = json["type"].string();
  const GltfJson spot = json["spot"];
  return {.kind = type == "directional" ? ModelLight::Kind::directional
                  : type == "spot"      ? ModelLight::Kind::spot
                                        : ModelLight::Kind::point,
          .color = glm::max(json["color"].vector_or(vec3(1)), 0.0F),
          .intensity = static_cast<float>(std::max(json["intensity"].number_or(1), 0.0)),
          .range = json["range"].number_if_any(),
          .inner_cone = in_degrees(spot["innerConeAngle"].number_or(0)),
          .outer_cone = in_degrees(spot["outerConeAngle"].number_or(std::numbers::pi / 4))};
}

std::vector<std::int64_t> to_indices(const GltfJson& list) {
  std::vector<std::int64_t> indices;
  for (const GltfJson& item : list.items()) indices.push_back(item.count());
  return indices;
}

// Those that are nobody's child.
std::vector<std::int64_t> roots_of(const GltfJson& nodes) {
  std::set<std::int64_t> children;
  for (const GltfJson& node : nodes.items()) {
    for (const std::int64_t child : to_indices(node["children"])) children.insert(child);
  }
  std::vector<std::int64_t> roots;
  for (std::int64_t i = 0; i < static_cast<std::int64_t>(nodes.size()); ++i) {
    if (!children.contains(i)) roots.push_back(i);
  }
  return roots;
}

}  // namespace

GltfRig::GltfRig(GltfDocument& document, Rig& rig) : document_(document), rig_(rig) {
  const GltfJson json = document.json();
  if (json["scenes"].size() > 0) {
    add_tree(document.with("scenes", json["scene"].count_or(0),
                           [](const GltfJson& scene) { return to_indices(scene["nodes"]); }),
             true);
  } else {
    add_tree(roots_of(json["nodes"]), true);
  }
  if (json["skins"])
    document.optionally("a node outside the scene", [&] { add_nodes_outside_scene(); });
  for (const auto& [index, camera] : cameras_) rig.cameras.push_back(camera);
  read_clips();
}

// Some exporters leave the joints out of the scene.
void GltfRig::add_nodes_outside_scene() {
  std::vector<std::int64_t> roots = roots_of(document_.json()["nodes"]);
  std::erase_if(roots, [&](std::int64_t index) { return nodes_.contains(index); });
  add_tree(roots, false);
}

void GltfRig::add_tree(const std::vector<std::int64_t>& roots, bool is_in_scene) {
  std::vector<std::pair<std::int64_t, std::optional<std::uint32_t>>> pending;  // with its parent
  const auto push = [&](const std::vector<std::int64_t>& indices,
                        std::optional<std::uint32_t> parent) {
    for (std::size_t i = indices.size(); i-- > 0;) pending.emplace_back(indices[i], parent);
  };
  push(roots, std::nullopt);
  while (!pending.empty()) {
    const auto next = pending.back();
    pending.pop_back();
    if (!is_in_scene && nodes_.contains(next.first)) continue;
    document_.with("nodes", next.first, [&](const GltfJson& json) {
      if (nodes_.contains(next.first)) throw InputError("is its own ancestor, or has two parents");
      rig_.nodes.push_back({.parent = next.second});
      nodes_[next.first] = rig_.nodes.size() - 1;
      push(to_indices(json["children"]), nodes_[next.first]);
      add_node(json, next.first, is_in_scene);
    });
  }
}

void GltfRig::add_node(const GltfJson& json, std::int64_t index, bool is_in_scene) {
  const std::uint32_t number = nodes_[index];
  ModelNode& node = rig_.nodes[number];
  node.name = json.name();
  if (json["matrix"]) {
    node.matrix = dmat4(1);
    for (int i = 0; i < 16; ++i) (*node.matrix)[i / 4][i % 4] = json["matrix"].at(i).number();
  }
  node.translation = json["translation"].vector_or(node.translation);
  node.rotation = json["rotation"].vector_or(node.rotation);
  node.scale = json["scale"].vector_or(node.scale);
  const GltfJson visible = json["extensions"]["KHR_node_visibility"]["visible"];
  const bool is_visible =
      (!visible || visible.is_true()) && (!node.parent || are_visible_[*node.parent]);
  are_visible_.push_back(is_visible);
  if (!is_in_scene) return;
  if (json["mesh"] && is_visible) {
    mesh_nodes_.push_back({index, number});
    const GltfJson mesh = document_.json()["meshes"].at(json["mesh"].count());
    for (const GltfJson& weight : (json["weights"] ? json : mesh)["weights"].items()) {
      node.weights.push_back(weight.number());
    }
  }
  document_.optionally("a camera", [&] {
    if (!json["camera"]) return;
    ModelCamera camera = document_.with("cameras", json["camera"].count(), to_camera);
    if (camera.name.empty()) camera.name = json.name();
    camera.node = number;
    cameras_.emplace(json["camera"].count(), camera);
  });
  document_.optionally("a light", [&] {
    const GltfJson light = json["extensions"]["KHR_lights_punctual"]["light"];
    const GltfJson lights = document_.json()["extensions"]["KHR_lights_punctual"]["lights"];
    if (!light || !is_visible) return;
    rig_.lights.emplace_back(to_light(lights.at(light.count()))).node = number;
  });
}

std::uint32_t GltfRig::skin_of(std::int64_t index) {
  if (const auto known = skins_.find(index); known != skins_.end()) return known->second;
  rig_.skins.push_back(document_.with("skins", index, [&](const GltfJson& json) {
    Skin skin;
    for (const std::int64_t joint : to_indices(json["joints"])) {
      if (!nodes_.contains(joint)) throw InputError(fmt::format("there is no nodes[{}]", joint));
      skin.push_back({nodes_[joint]});
    }
    if (skin.empty()) throw InputError("has no joints");
    if (!json["inverseBindMatrices"]) return skin;
    const Accessor& accessor = document_.accessor(json["inverseBindMatrices"].count());
    if (accessor.width != 16 || accessor.count < skin.size()) {
      throw InputError("needs a 4x4 matrix for each joint");
    }
    const std::vector<mat4> matrices = accessor.read<mat4>(first_indices(skin.size()));
    for (std::size_t i = 0; i < skin.size(); ++i) skin[i].inverse_bind = matrices[i];
    return skin;
  }));
  return skins_[index] = rig_.skins.size() - 1;
}

std::vector<Mounting> GltfRig::mountings_of(const GltfJson& json, std::uint32_t node) {
  Mounting mounting{node};
  if (json["skin"]) {
    document_.optionally("a skin", [&] { mounting.skin = skin_of(json["skin"].count()); });
  }
  const GltfJson instances = json["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  if (!instances.is_object() || instances.items().empty()) return {mounting};
  const std::size_t count = document_.accessor(instances.items()[0].count()).count;
  check_part_count(static_cast<std::int64_t>(count));
  const auto read = [&]<class Vector>(std::string_view name, const Vector& otherwise) {
    if (!instances[name]) return std::vector(count, otherwise);
    const Accessor& accessor = document_.accessor(instances[name].count());
    if (accessor.count != count || accessor.width != Vector::length()) {
      throw InputError(fmt::format("its instances' {} has the wrong count or type", name));
    }
    return accessor.read<Vector>(first_indices(count));
  };
  const std::vector<vec3> translations = read("TRANSLATION", vec3(0));
  const std::vector<vec4> rotations = read("ROTATION", vec4(0, 0, 0, 1));
  const std::vector<vec3> scales = read("SCALE", vec3(1));
  std::vector<Mounting> mountings(count, mounting);
  for (std::size_t i = 0; i < count; ++i) {
    mountings[i].instance = local_transform({{}, translations[i], rotations[i], scales[i]});
  }
  return mountings;
}

}  // namespace rc::models
