#pragma once

#include <map>

#include "models/gltf/document.h"

namespace rc::models {

// The nodes of the default scene, depth first, with their cameras and lights, and the clips.
class GltfRig {
 public:
  GltfRig(GltfDocument& document, Rig& rig);

  struct MeshNode {
    std::int64_t index;  // in the file
    std::uint32_t node;  // in the rig
  };
  const std::vector<MeshNode>& mesh_nodes() const { return mesh_nodes_; }

  // One, or one for each of EXT_mesh_gpu_instancing's instances.
  std::vector<Mounting> mountings_of(const GltfJson& json, std::uint32_t node);

 private:
  void add_tree(const std::vector<std::int64_t>& roots, bool is_in_scene);
  void add_nodes_outside_scene();
  void add_node(const GltfJson& json, std::int64_t index, bool is_in_scene);
  std::uint32_t skin_of(std::int64_t index);
  void read_clips();
  std::optional<Track> read_track(const GltfJson& animation, const GltfJson& channel);

  GltfDocument& document_;
  Rig& rig_;
  std::map<std::int64_t, std::uint32_t> nodes_;
  std::map<std::int64_t, std::uint32_t> skins_;
  std::multimap<std::int64_t, ModelCamera> cameras_;
  std::vector<MeshNode> mesh_nodes_;
  std::vector<bool> are_visible_;  // the nodes of the rig
};

}  // namespace rc::models
