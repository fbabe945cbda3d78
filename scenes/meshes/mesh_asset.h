#pragma once

#include "scenes/meshes/model_geometry.h"

namespace rc {

// What an object's `mesh` stands for. A shape or an inline mesh is like a model of one part.
struct MeshAsset : ModelGeometry {
  bool is_model = false;
  bool is_grid = false;    // each two triangles are a cell, as in a shape
  bool is_convex = false;  // known to be, so that it cannot shadow itself
};

}  // namespace rc
