// What each triangle adds to the normals at its corners.
#pragma once

#include <array>

#include "base/large_pages.h"
#include "frame/mesh.h"

namespace rc::models {

// A face counts by its angle at the corner, so it doesn't matter how polygons were split.
struct Face {
  vec3 normal;  // zero if it has no area
  std::array<float, 3> angles;
};

LargeVector<Face> faces_of(const MeshData& mesh);

}  // namespace rc::models
