// The steps that look at one vertex at a time.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "models/meshes/steps.h"
#include "models/parallel.h"

namespace rc::models {
namespace {

// Looks at every number without a branch, which lets the compiler use vectors.
template <class Vector>
bool are_finite(const std::vector<Vector>& list) {
  int faults = 0;
  const std::span numbers(reinterpret_cast<const float*>(list.data()),
                          list.size() * Vector::length());
  for (const float number : numbers) faults |= static_cast<int>(number - number != 0);
  return faults == 0;
}

template <class Vector>
bool replace_broken(std::vector<Vector>& list, const Vector& replacement) {
  if (are_finite(list)) return false;
  std::ranges::replace_if(
      list, [](const Vector& value) { return !is_finite(value); }, replacement);
  return true;
}

// Zero if it has none.
dvec3 direction(const dvec3& vector) {
  if (!is_finite(vector)) return dvec3(0);
  return unit_or_zero(vector);
}

// Depth cameras write NaN where no light came back. Returns false if no point would be left.
bool drop_broken_points(Primitive& cloud, Warnings& warnings) {
  Indices kept = cloud.indices.empty() ? first_indices(cloud.positions.size())
                                       : std::exchange(cloud.indices, {});
  std::erase_if(kept, [&](std::uint32_t i) { return !is_finite(cloud.positions[i]); });
  if (kept.empty()) return false;
  keep_vertices(cloud, kept);
  warnings.insert("points whose position is not a finite number are left out");
  return true;
}

}  // namespace

void mend_attributes(Primitive& mesh, Warnings& warnings) {
  if (!are_finite(mesh.positions) &&
      (mesh.topology != Topology::points || !drop_broken_points(mesh, warnings))) {
    const auto broken = std::ranges::find_if_not(mesh.positions, is_finite<vec3>);
    throw InputError(fmt::format("{}{}positions[{}]: is not finite", mesh.name,
                                 mesh.name.empty() ? "" : ": ", broken - mesh.positions.begin()));
  }
  if (!are_finite(mesh.normals)) {
    mesh.normals.clear();
    warnings.insert("some normals are not numbers, so normals are computed");
  }
  if (!are_finite(mesh.tangents)) {
    mesh.tangents.clear();
    warnings.insert("some tangents are not numbers, so tangents are computed");
  }
  for (std::vector<vec2>* uvs : {&mesh.uvs, &mesh.uvs2}) {
    if (replace_broken(*uvs, vec2(0))) warnings.insert("UVs that are not numbers are taken as 0");
  }
  if (replace_broken(mesh.colors, vec4(1))) {
    warnings.insert(broken_colors_warning);
  }
}

glm::dmat3 normal_matrix(const glm::dmat3& linear) {
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  return glm::dot(linear[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

void transform_mesh(Primitive& mesh, const dmat4& transform) {
  const glm::dmat3 linear(transform);
  const glm::dmat3 for_normals = normal_matrix(linear);
  const bool mirrors = glm::dot(linear[0], glm::cross(linear[1], linear[2])) < 0;
  const bool moves = transform != dmat4(1);
  in_pieces(mesh.positions.size(), [&](Piece piece) {
    for (std::size_t i = piece.begin; moves && i < piece.end; ++i) {
      mesh.positions[i] = transform * dvec4(mesh.positions[i], 1);
    }
    for (std::size_t i = piece.begin; !mesh.normals.empty() && i < piece.end; ++i) {
      mesh.normals[i] = direction(for_normals * dvec3(mesh.normals[i]));
    }
    for (std::size_t i = piece.begin; !mesh.tangents.empty() && i < piece.end; ++i) {
      vec4& tangent = mesh.tangents[i];
      tangent = vec4(direction(linear * dvec3(tangent)), (tangent.w < 0) != mirrors ? -1 : 1);
    }
  });
  if (moves && !are_finite(mesh.positions)) {
    throw InputError(fmt::format("{}: its node's transform overflows", mesh.name));
  }
  if (!mirrors || mesh.topology != Topology::triangles) return;
  for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) mesh.flip(i);
}

}  // namespace rc::models
