// The arithmetic on a model's meshes, done here so that it is the same on every machine.
#pragma once

#include <vector>

#include "frame/mesh.h"

namespace rc::models {

// Zero, unless the points lie so far from it that floats would blur them: then their centre.
dvec3 origin_of(const std::vector<dvec3>& points);

// A mirroring transform also reverses the triangles, so that their fronts stay in front. Normals
// come out as unit vectors, or zero where there was no direction.
void transform_mesh(MeshData& mesh, const dmat4& transform);

// Gives each corner that has no normal, or a zero one, the mean normal of the faces around it that
// no crease separates from its own. Then merges equal vertices and drops unused ones.
MeshData with_normals_and_welded(const MeshData& mesh);

}  // namespace rc::models
