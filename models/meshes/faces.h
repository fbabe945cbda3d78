// What each triangle adds to the normals at its corners.
#pragma once

#include <array>
#include <cmath>

#include "base/large_pages.h"
#include "frame/mesh.h"

namespace rc::models {

// A face counts by its angle at the corner, so it doesn't matter how polygons were split.
struct Face {
  vec3 normal;  // zero if it has no area
  std::array<float, 3> angles;
};

LargeVector<Face> faces_of(const MeshData& mesh);

// For x from 0 to 1, within 7e-5 (Abramowitz and Stegun, 4.4.45), which is plenty for a weight.
inline double rough_arc_cosine(double x) {
  return std::sqrt(1 - x) * (1.5707288 + x * (-0.2121144 + x * (0.0742610 - x * 0.0187293)));
}

}  // namespace rc::models
