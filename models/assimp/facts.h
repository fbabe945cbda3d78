// What Assimp drops from a file, gets wrong, or gives differently from one version to the next. We
// read that from the file ourselves, in the child, before Assimp does.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/assimp/import.h"

namespace rc::models {

struct NodeFacts {
  struct Bone {
    std::size_t node;
    dmat4 inverse_bind;
  };

  std::string key;  // Assimp's name for it
  std::string name;
  bool is_hidden = false;
  bool hides_children = false;
  std::optional<ModelCamera> camera;         // its pose is within the node
  std::optional<std::size_t> camera_target;  // a node
  std::map<std::string, Bone> bones;
  std::map<std::string, std::string> materials;  // those that it has in place of its mesh's
};

struct FileFacts {
  enum class Format { fbx, collada, max_3ds, gltf };

  Format format;
  std::vector<NodeFacts> nodes;  // those of one key are in the order of a walk from the root
  std::map<std::string, NodeFacts> meshes;    // by Assimp's names
  std::map<std::string, std::string> images;  // embedded ones, by name
  std::optional<dmat4> root;                  // in place of Assimp's transform
  bool is_from_blender = false;
  bool needs_all_materials = false;  // not only those of a mesh's first instance
  std::string warning;
};

// These throw InputError. The last three also rewrite the file, so that Assimp reads it rightly.
FileFacts facts_of_3ds(std::string_view bytes);
FileFacts prepare_fbx(std::string& bytes);
FileFacts prepare_collada(std::string& bytes);
FileFacts prepare_gltf(AssimpFiles& files);

// Between a field of view in degrees and the tangent of its half.
inline double slope_of_fov(double fov) { return sin_degrees(fov / 2) / cos_degrees(fov / 2); }

// By halving an interval, since the C library's arc tangent is not the same everywhere.
inline double fov_of_slope(double slope) {
  double fov = 90;
  for (int step = 1; step < 50; ++step) {
    fov += std::ldexp(slope_of_fov(fov) < slope ? 90.0 : -90.0, -step);
  }
  return fov;
}

}  // namespace rc::models
