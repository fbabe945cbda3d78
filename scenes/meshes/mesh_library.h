#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "models/model.h"
#include "scenes/document/document.h"
#include "scenes/meshes/mesh_asset.h"
#include "scenes/meshes/shapes.h"

namespace rc {

using AssetHandle = std::shared_ptr<const MeshAsset>;

// Every mesh of a scene, each made once.
class MeshLibrary {
 public:
  MeshLibrary(Assets& assets, std::vector<std::string>& warnings)
      : assets_(assets), warnings_(warnings) {}

  // All but `node` are for a model.
  AssetHandle read(const Node& node, ModelOptions options, const std::optional<Node>& clip,
                   const std::optional<Node>& variant);

  AssetHandle screen();  // the square from -1 to 1

  // Comes apart from read(), so that the scene's triangles can be counted before they exist.
  // Until then a shape's mesh is null.
  void build_shapes();

  MeshHandle edges_of(const AssetHandle& asset, double angle);  // null if it has none
  MeshHandle with_tangents(const MeshHandle& mesh);
  MeshHandle without_colors(const MeshHandle& mesh);

 private:
  AssetHandle shape(const Node& name, const std::optional<Node>& segments);
  AssetHandle shape(const Shape& shape, ivec2 cells);
  AssetHandle model(const Node& file, ModelOptions options);

  Assets& assets_;
  std::vector<std::string>& warnings_;
  std::map<std::tuple<const Shape*, int, int>, std::shared_ptr<MeshAsset>> shapes_;
  using Choice = std::optional<std::string>;
  std::map<std::tuple<std::filesystem::path, MapChoice, bool, Choice, Choice>, AssetHandle> models_;
  std::map<std::pair<AssetHandle, double>, MeshHandle> edges_;
  std::map<MeshHandle, MeshHandle> with_tangents_;
  std::map<MeshHandle, MeshHandle> without_colors_;
};

// 1 for a length that floats handle well, and otherwise a power of two near it.
double working_unit(double length);

}  // namespace rc
