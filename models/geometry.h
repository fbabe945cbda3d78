// The arithmetic that a scene's own meshes share with a model's.
#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "frame/mesh.h"

namespace rc::models {

struct Extent {
  dvec3 lower{std::numeric_limits<double>::infinity()};
  dvec3 upper{-std::numeric_limits<double>::infinity()};

  void add(const dvec3& point) { add({point, point}); }
  void add(const Extent& other) {
    lower = glm::min(lower, other.lower);
    upper = glm::max(upper, other.upper);
  }

  // Leaves out a point that floats cannot hold, and then returns false.
  bool add_finite(const dvec3& point) {
    constexpr double most = std::numeric_limits<float>::max();
    const bool fits =
        std::abs(point.x) <= most && std::abs(point.y) <= most && std::abs(point.z) <= most;
    if (fits) add(point);
    return fits;
  }

  // Zero, unless the points lie so far from it that floats would blur them: then their centre.
  dvec3 origin() const;
};

dvec3 origin_of(const std::vector<dvec3>& points);

// Gives each corner that has no normal, or a zero one, the mean normal of the faces around it that
// no crease separates from its own. Then merges equal vertices and drops unused ones.
MeshData with_normals_and_welded(const MeshData& mesh);

}  // namespace rc::models
