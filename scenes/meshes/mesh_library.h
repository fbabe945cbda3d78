#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "models/assets.h"
#include "models/model.h"
#include "scenes/document/document.h"
#include "scenes/meshes/shapes.h"

namespace rc {

// What an object's `mesh` stands for.
struct Geometry {
  struct Part {
    std::string name;
    ModelMaterial material;
    MeshHandle mesh;  // a shape's is null until MeshLibrary::build_shapes()
  };
  std::vector<Part> parts;
  std::int64_t triangles = 0;
  bool is_model = false;

  // From the meshes' coordinates to those that the user wrote. It keeps meshes that are far away,
  // huge or tiny within what floats do well.
  dmat4 placement{1};
};

// Every mesh of a scene, each made once.
class MeshLibrary {
 public:
  MeshLibrary(Assets& assets, std::vector<std::string>& warnings)
      : assets_(assets), warnings_(warnings) {}

  const Geometry& read(const Node& node);

  // Comes apart from read(), so that the scene's triangles can be counted before they exist.
  void build_shapes();

  MeshHandle with_tangents(const MeshHandle& mesh);
  MeshHandle without_colors(const MeshHandle& mesh);

 private:
  const Geometry& shape(const Node& name, const std::optional<Node>& segments);
  const Geometry& model(const Node& file);

  Assets& assets_;
  std::vector<std::string>& warnings_;
  std::map<std::tuple<const Shape*, int, int>, Geometry> shapes_;
  std::map<std::filesystem::path, Geometry> models_;
  std::deque<Geometry> inline_meshes_;
  std::map<MeshHandle, MeshHandle> with_tangents_;
  std::map<MeshHandle, MeshHandle> without_colors_;
};

// 1 for a length that floats handle well, and otherwise a power of two near it.
double working_unit(double length);

}  // namespace rc
