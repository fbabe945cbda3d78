#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "models/assets.h"
#include "scenes/document/document.h"
#include "scenes/meshes/model_geometry.h"
#include "scenes/meshes/shapes.h"

namespace rc {

// What an object's `mesh` stands for. A shape or an inline mesh is like a model of one part.
struct MeshAsset : ModelGeometry {
  bool is_model = false;
};

// Every mesh of a scene, each made once.
class MeshLibrary {
 public:
  MeshLibrary(Assets& assets, std::vector<std::string>& warnings)
      : assets_(assets), warnings_(warnings) {}

  const MeshAsset& read(const Node& node);

  // Comes apart from read(), so that the scene's triangles can be counted before they exist.
  // Until then a shape's mesh is null.
  void build_shapes();

  MeshHandle with_tangents(const MeshHandle& mesh);
  MeshHandle without_colors(const MeshHandle& mesh);

 private:
  const MeshAsset& shape(const Node& name, const std::optional<Node>& segments);
  const MeshAsset& model(const Node& file);

  Assets& assets_;
  std::vector<std::string>& warnings_;
  std::map<std::tuple<const Shape*, int, int>, MeshAsset> shapes_;
  std::map<std::filesystem::path, MeshAsset> models_;
  std::deque<MeshAsset> inline_meshes_;
  std::map<MeshHandle, MeshHandle> with_tangents_;
  std::map<MeshHandle, MeshHandle> without_colors_;
};

// 1 for a length that floats handle well, and otherwise a power of two near it.
double working_unit(double length);

}  // namespace rc
