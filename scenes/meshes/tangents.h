#pragma once

#include "frame/mesh.h"

namespace rc {

// The mesh, which has normals and UVs, with a tangent frame at each vertex. A vertex where mirrored
// UVs meet plain ones is split in two. Degenerate UVs give some valid frame.
MeshData with_tangents(MeshData mesh);

// The vector at unit length, or `fallback` if it has no direction.
inline dvec3 unit_or(const dvec3& vector, const dvec3& fallback) {
  const double length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? vector / length : fallback;
}

}  // namespace rc
