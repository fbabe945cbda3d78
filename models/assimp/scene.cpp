// Assimp's nodes, and what hangs on them or moves them.
#include <assimp/scene.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "models/assimp/imported.h"
#include "models/posing.h"

namespace rc::models {
namespace {

dmat4 to_matrix(const aiMatrix4x4& rows) {
  return glm::transpose(read_little_endian<mat4>(reinterpret_cast<const char*>(&rows)));
}

dvec3 to_vector(const aiVector3D& v) { return {v.x, v.y, v.z}; }

// The angle from top to bottom, by halving an interval, since there is no arc tangent to hand.
double vertical_fov(double horizontal, double aspect) {
  const double slope = sin_degrees(horizontal / 2) / cos_degrees(horizontal / 2) / aspect;
  double half = 45;
  for (int step = 1; step < 50; ++step) {
    half += std::ldexp(sin_degrees(half) < slope * cos_degrees(half) ? 45.0 : -45.0, -step);
  }
  return 2 * half;
}

class SceneCopier {
 public:
  SceneCopier(const aiScene& scene, Imported& imported)
      : scene_(scene), imported_(imported), rig_(imported.source.rig) {
    add_node(*scene.mRootNode, 0);
    for (const auto& [file, node] : with_meshes_) place_meshes(*file, node);
    for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) add_camera(*camera);
    for (const aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations))
      add_clip(*clip);
  }

 private:
  void add_node(const aiNode& file, std::uint32_t parent) {
    const auto node = static_cast<std::uint32_t>(rig_.nodes.size());
    rig_.nodes.push_back({.parent = parent, .matrix = to_matrix(file.mTransformation)});
    nodes_.emplace(file.mName.C_Str(), node);
    if (file.mNumMeshes > 0) with_meshes_.emplace_back(&file, node);
    for (const aiNode* child : std::span(file.mChildren, file.mNumChildren)) add_node(*child, node);
  }

  std::optional<std::uint32_t> find_node(const std::string& name) const {
    const auto found = nodes_.find(name);
    return found == nodes_.end() ? std::nullopt : std::optional(found->second);
  }

  // A node's meshes stay together, so that twin faces of two materials are found. A skin is a
  // mesh's own.
  void place_meshes(const aiNode& file, std::uint32_t node) {
    Indices rigid;
    for (const unsigned index : std::span(file.mMeshes, file.mNumMeshes)) {
      if (index >= scene_.mNumMeshes) continue;
      const aiMesh& mesh = *scene_.mMeshes[index];
      if (mesh.mNumBones == 0) {
        rigid.push_back(index);
        continue;
      }
      Skin& skin = rig_.skins.emplace_back();
      for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const auto joint = find_node(bone->mName.C_Str());
        skin.push_back(joint ? Joint{*joint, to_matrix(bone->mOffsetMatrix)} : Joint{node});
      }
      skin.push_back({node});
      place({index}, {node, rig_.skins.size() - 1});
    }
    if (!rigid.empty()) place(rigid, {node});
  }

  void place(const Indices& meshes, const Mounting& mounting) {
    ModelSource& source = imported_.source;
    const auto [known, is_new] = meshes_.try_emplace(meshes, source.meshes.size());
    source.placements.push_back({known->second, mounting});
    if (!is_new) return;
    source.meshes.emplace_back();
    for (const std::uint32_t index : meshes) {
      std::ranges::move(copy_mesh(*scene_.mMeshes[index], imported_.materials),
                        std::back_inserter(source.meshes.back()));
    }
  }

  void add_camera(const aiCamera& file) {
    const auto parent = find_node(file.mName.C_Str());
    const dvec3 z = unit_or_zero(-to_vector(file.mLookAt));
    const dvec3 x = unit_or_zero(glm::cross(to_vector(file.mUp), z));
    // Assimp gives half the angle for FBX, and the whole of it for the others.
    const bool is_half = scene_.mMetaData != nullptr && scene_.mMetaData->HasKey("UpAxis");
    const double horizontal = file.mHorizontalFOV * (is_half ? 360 : 180) / std::numbers::pi;
    if (!parent || x == dvec3(0) || !(horizontal > 0 && horizontal < 180)) return;
    dmat4 matrix(glm::dmat3(x, glm::cross(z, x), z));
    matrix[3] = dvec4(to_vector(file.mPosition), 1);
    rig_.nodes.push_back({.parent = parent, .matrix = matrix});
    rig_.cameras.push_back({.name = file.mName.C_Str(),
                            .node = static_cast<std::uint32_t>(rig_.nodes.size() - 1),
                            .fov = vertical_fov(horizontal, file.mAspect > 0 ? file.mAspect : 1)});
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
      add_track(clip, {*node, rotation}, std::span(keys->mRotationKeys, keys->mNumRotationKeys),
                rate, quaternion);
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
  Imported& imported_;
  Rig& rig_;
  std::map<std::string, std::uint32_t> nodes_;
  std::vector<std::pair<const aiNode*, std::uint32_t>> with_meshes_;
  std::map<Indices, std::uint32_t> meshes_;
};

}  // namespace

void copy_scene(const aiScene& scene, Imported& imported) {
  const SceneCopier copier(scene, imported);
}

}  // namespace rc::models
