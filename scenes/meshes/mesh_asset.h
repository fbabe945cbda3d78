#pragma once

#include <memory>
#include <vector>

#include "scenes/meshes/model_geometry.h"

namespace rc {

// What an object's `mesh` stands for. A shape or an inline mesh is like a model of one part.
struct MeshAsset : ModelGeometry {
  bool is_model = false;
  bool is_grid = false;    // each two triangles are a cell, as in a shape
  bool is_convex = false;  // known to be, so that it cannot shadow itself

  // If `only` or `hide` chose its parts: the model that has them all.
  std::shared_ptr<const MeshAsset> whole;

  const std::vector<Part>& all_parts() const { return whole ? whole->parts : parts; }
};

}  // namespace rc
