// Assimp's nodes, and what hangs on them or moves them.
#include <assimp/scene.h>

#include <algorithm>
#include <deque>
#include <map>

#include "base/errors.h"
#include "models/assimp/imported.h"
#include "models/posing.h"

namespace rc::models {
namespace {

dmat4 to_matrix(const aiMatrix4x4& rows) {
  return glm::transpose(read_little_endian<mat4>(reinterpret_cast<const char*>(&rows)));
}

// FBX moves a mesh within its node by these, which Assimp makes the node's parents.
dmat4 geometric_transform(const aiNode& node) {
  dmat4 transform(1);
  for (const aiNode* up = node.mParent; up != nullptr; up = up->mParent) {
    const std::string_view name = up->mName.C_Str();
    if (name.find("_$AssimpFbx$_Geometric") == name.npos || name.ends_with("Inverse")) break;
    transform = to_matrix(up->mTransformation) * transform;
  }
  return transform;
}

class SceneCopier {
 public:
  SceneCopier(const aiScene& scene, const FileFacts& facts, const AssimpVersion& version,
              Imported& imported)
      : scene_(scene),
        facts_(facts),
        version_(version),
        imported_(imported),
        rig_(imported.source.rig) {
    for (const NodeFacts& node : facts.nodes) unmatched_[node.key].push_back(&node);
    for (const ImportedMaterial& material : imported.materials) {
      materials_.emplace(material.name, &material - imported.materials.data());
    }
    add_node(*scene.mRootNode, std::nullopt, false);
    if (facts.root) rig_.nodes[0].matrix = facts.root;
    for (const Visited& node : shown_) place_meshes(node);
    if (imported.source.placements.empty() && scene.mNumMeshes > 0) {
      throw InputError(
          "its meshes are all hidden or outside the scene; show one, and export it again");
    }
    const RigState rest = state_of(rig_);
    for (const Visited& node : with_cameras_) add_camera(node, rest);
    for (const aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations))
      add_clip(*clip);
  }

 private:
  struct Visited {
    const aiNode& file;
    const NodeFacts& facts;
    std::uint32_t index;
  };

  // Namesakes take their facts in turn. The last serve again, for a node that is instanced.
  const NodeFacts& take_facts(const aiNode& file) {
    std::deque<const NodeFacts*>& list = unmatched_[file.mName.C_Str()];
    if (list.empty()) {
      return file.mNumMeshes > 0 ? facts_of_mesh(*scene_.mMeshes[file.mMeshes[0]]) : no_facts_;
    }
    const NodeFacts& first = *list.front();
    if (list.size() > 1) list.pop_front();
    return first;
  }

  const NodeFacts& facts_of_mesh(const aiMesh& mesh) const {
    const auto found = facts_.meshes.find(mesh.mName.C_Str());
    return found == facts_.meshes.end() ? no_facts_ : found->second;
  }

  void add_node(const aiNode& file, std::optional<std::uint32_t> parent, bool is_hidden) {
    const Visited node{file, take_facts(file), static_cast<std::uint32_t>(rig_.nodes.size())};
    rig_.nodes.push_back(
        {.parent = parent, .matrix = to_matrix(file.mTransformation), .name = node.facts.name});
    nodes_.emplace(file.mName.C_Str(), node.index);
    matched_.emplace(&node.facts, node.index);
    if (!is_hidden && !node.facts.is_hidden) shown_.push_back(node);
    for (const aiNode* child : std::span(file.mChildren, file.mNumChildren)) {
      add_node(*child, node.index, is_hidden || node.facts.hides_children);
    }
    if (node.facts.camera) with_cameras_.push_back(node);
  }

  std::optional<std::uint32_t> find_node(const std::string& name) const {
    const auto found = nodes_.find(name);
    return found == nodes_.end() ? std::nullopt : std::optional(found->second);
  }

  std::optional<std::uint32_t> node_of_facts(std::size_t index) const {
    const auto found = matched_.find(&facts_.nodes[index]);
    return found == matched_.end() ? std::nullopt : std::optional(found->second);
  }

  Joint to_joint(const aiBone& bone, const Visited& node) const {
    const auto stated = node.facts.bones.find(bone.mName.C_Str());
    if (stated != node.facts.bones.end()) {
      return {node_of_facts(stated->second.node).value_or(node.index),
              stated->second.inverse_bind * geometric_transform(node.file)};
    }
    const auto joint = find_node(bone.mName.C_Str());
    return joint ? Joint{*joint, to_matrix(bone.mOffsetMatrix)} : Joint{node.index};
  }

  std::uint32_t material_of(const aiMesh& mesh, const NodeFacts& node) const {
    const auto other = node.materials.find(imported_.materials.at(mesh.mMaterialIndex).name);
    const bool differs = other != node.materials.end() && materials_.contains(other->second);
    return differs ? materials_.at(other->second) : mesh.mMaterialIndex;
  }

  using Pieces = std::vector<std::pair<const aiMesh*, std::uint32_t>>;  // with their materials

  // A node's meshes stay together, so that twin faces of two materials are found. A skin is a
  // mesh's own.
  void place_meshes(const Visited& node) {
    Pieces rigid;
    for (const unsigned index : std::span(node.file.mMeshes, node.file.mNumMeshes)) {
      if (index >= scene_.mNumMeshes || facts_of_mesh(*scene_.mMeshes[index]).is_hidden) continue;
      const aiMesh& mesh = *scene_.mMeshes[index];
      if (mesh.mNumBones == 0) {
        rigid.emplace_back(&mesh, material_of(mesh, node.facts));
        continue;
      }
      Skin& skin = rig_.skins.emplace_back();
      for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        skin.push_back(to_joint(*bone, node));
      }
      skin.push_back({node.index});
      place({{&mesh, material_of(mesh, node.facts)}}, {node.index, rig_.skins.size() - 1});
    }
    if (!rigid.empty()) place(rigid, {node.index});
  }

  void place(const Pieces& pieces, const Mounting& mounting) {
    ModelSource& source = imported_.source;
    const auto [known, is_new] = meshes_.try_emplace(pieces, source.meshes.size());
    source.placements.push_back({known->second, mounting});
    if (!is_new) return;
    source.meshes.emplace_back();
    for (const auto& [mesh, material] : pieces) {
      for (Primitive& copy : copy_mesh(*mesh, material, imported_.materials)) {
        if (!facts_.meshes.empty()) copy.name = facts_of_mesh(*mesh).name;
        source.meshes.back().push_back(std::move(copy));
      }
    }
  }

  // One that has a target is aimed at where that rests, and stays upright.
  void add_camera(const Visited& node, const RigState& rest) {
    ModelCamera camera = *node.facts.camera;
    if (!(camera.fov > 1e-6 && camera.fov < 179.999) || !std::isnormal(camera.ortho.value_or(1)))
      return;
    const dmat4& world = rest.transforms[node.index];
    if (const auto target =
            node.facts.camera_target ? node_of_facts(*node.facts.camera_target) : std::nullopt) {
      const dvec3 z = unit_or_zero(world[3] - rest.transforms[*target][3]);
      const dvec3 x = unit_or_zero(glm::cross(dvec3(0, 1, 0), z));
      const glm::dmat3 aim = glm::inverse(glm::dmat3(world)) * glm::dmat3(x, glm::cross(z, x), z);
      if (std::isnormal(glm::determinant(aim))) camera.pose = aim;
    }
    if (camera.name.empty()) camera.name = node.facts.key;
    if (camera.ortho) camera.ortho = std::abs(*camera.ortho);
    camera.node = rig_.nodes.size();
    rig_.nodes.push_back({.parent = node.index, .matrix = camera.pose});
    rig_.cameras.push_back(camera);
  }

  // Assimp 5.4.3 made a rotation's key longer, and kept its soname.
  std::vector<aiQuatKey> rotation_keys(const aiNodeAnim& channel) const {
    const std::size_t stride = version_ < AssimpVersion{5, 4, 3} ? 24 : 32;
    const char* next = reinterpret_cast<const char*>(channel.mRotationKeys);
    std::vector<aiQuatKey> keys(channel.mNumRotationKeys);
    for (aiQuatKey& key : keys) {
      const auto q = read_little_endian<std::array<float, 4>>(next + sizeof(double));
      key = {read_little_endian<double>(next), {q[0], q[1], q[2], q[3]}};
      next += stride;
    }
    return keys;
  }

  template <class Key, class Append>
  static void add_track(Clip& clip, Track track, std::span<Key> keys, double rate, Append append) {
    for (const Key& key : keys) {
      const double time = key.mTime / rate;
      if (!std::isfinite(time) || (!track.times.empty() && time < track.times.back())) continue;
      track.times.push_back(time);
      append(key, track.values);
    }
    if (track.times.empty() || !std::ranges::all_of(track.values, is_finite<float>)) return;
    clip.seconds = std::max(clip.seconds, track.times.back());
    clip.tracks.push_back(std::move(track));
  }

  void add_clip(const aiAnimation& file) {
    Clip& clip = rig_.clips.emplace_back(Clip{file.mName.C_Str()});
    const double rate = file.mTicksPerSecond > 0 ? file.mTicksPerSecond : 25;
    const auto vector = [](const aiVectorKey& key, std::vector<float>& values) {
      values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
    };
    const auto quaternion = [](const aiQuatKey& key, std::vector<float>& values) {
      values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
    };
    using enum Track::Property;
    for (const aiNodeAnim* keys : std::span(file.mChannels, file.mNumChannels)) {
      const auto node = find_node(keys->mNodeName.C_Str());
      if (!node) continue;
      add_track(clip, {*node, translation}, std::span(keys->mPositionKeys, keys->mNumPositionKeys),
                rate, vector);
      std::vector<aiQuatKey> turns = rotation_keys(*keys);
      add_track(clip, {*node, rotation}, std::span(turns), rate, quaternion);
      add_track(clip, {*node, scale}, std::span(keys->mScalingKeys, keys->mNumScalingKeys), rate,
                vector);
    }
    for (const aiMeshMorphAnim* keys :
         std::span(file.mMorphMeshChannels, file.mNumMorphMeshChannels)) {
      add_weights(clip, *keys, rate);
    }
  }

  // It is named for its node, in FBX with "*" and a mesh's number after that. A key lists the
  // targets that it sets, and the others keep their weights.
  void add_weights(Clip& clip, const aiMeshMorphAnim& file, double rate) const {
    const std::string name = file.mName.C_Str();
    const auto node =
        find_node(name) ? find_node(name) : find_node(name.substr(0, name.rfind('*')));
    if (!node) return;
    const std::span keys(file.mKeys, file.mNumKeys);
    std::vector<float> weights;
    for (const aiMeshMorphKey& key : keys) {
      for (const unsigned target : std::span(key.mValues, key.mNumValuesAndWeights)) {
        weights.resize(std::max<std::size_t>(weights.size(), target + 1));
      }
    }
    add_track(clip, {*node, Track::Property::weights}, keys, rate,
              [&](const aiMeshMorphKey& key, std::vector<float>& values) {
                for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                  weights.at(key.mValues[i]) = key.mWeights[i];
                }
                values.insert(values.end(), weights.begin(), weights.end());
              });
  }

  const aiScene& scene_;
  const FileFacts& facts_;
  const NodeFacts no_facts_{};
  AssimpVersion version_;
  Imported& imported_;
  Rig& rig_;
  std::map<std::string, std::deque<const NodeFacts*>> unmatched_;
  std::map<const NodeFacts*, std::uint32_t> matched_;
  std::map<std::string, std::uint32_t> nodes_;
  std::map<std::string, std::uint32_t> materials_;
  std::vector<Visited> shown_;
  std::vector<Visited> with_cameras_;
  std::map<Pieces, std::uint32_t> meshes_;
};

}  // namespace

void copy_scene(const aiScene& scene, const FileFacts& facts, const AssimpVersion& version,
                Imported& imported) {
  const SceneCopier copier(scene, facts, version, imported);
}

}  // namespace rc::models
