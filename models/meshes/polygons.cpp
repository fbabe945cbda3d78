#include <algorithm>
#include <utility>

#include "models/meshes/ear_clipping.h"
#include "models/meshes/steps.h"

namespace rc::models {
namespace {

using Quad = std::array<dvec3, 4>;

// Whether the two angles between a corner's edges and its diagonal add up to more than a half turn.
bool opens_wide(const Quad& quad, int corner) {
  const dvec3 diagonal = quad[(corner + 2) % 4] - quad[corner];
  const dvec3 left = quad[(corner + 3) % 4] - quad[corner];
  const dvec3 right = quad[(corner + 1) % 4] - quad[corner];
  if (glm::dot(left, diagonal) >= 0 && glm::dot(right, diagonal) >= 0) return false;
  return glm::dot(unit_or_zero(left) + unit_or_zero(right), unit_or_zero(diagonal)) < -2e-7;
}

// Whether the diagonal from a corner lies outside, so that one triangle folds back over the other.
bool folds_back(const Quad& quad, int corner) {
  const dvec3 diagonal = quad[(corner + 2) % 4] - quad[corner];
  const dvec3 first = glm::cross(quad[(corner + 1) % 4] - quad[corner], diagonal);
  const dvec3 second = glm::cross(diagonal, quad[(corner + 3) % 4] - quad[corner]);
  return glm::dot(first, second) < 0 && glm::dot(unit_or_zero(first), unit_or_zero(second)) < -0.99;
}

// A quad is split from its first corner, or from its concave one. Few are flat, so stored pictures
// depend on this choice.
int splitting_corner(const Quad& quad) {
  int corner = 0;
  while (corner < 4 && !opens_wide(quad, corner)) ++corner;
  corner %= 4;
  const int other = (corner + 1) % 4;
  return folds_back(quad, corner) && !folds_back(quad, other) ? other : corner;
}

}  // namespace

void triangulate(Primitive& mesh) {
  const auto count = static_cast<std::size_t>(mesh.element_count());
  const Indices sizes = std::exchange(mesh.polygon_sizes, {});
  if (sizes.empty() || sizes.size() == count) return;
  Indices triangles;
  reserve_large(triangles, 3 * count);
  mesh.edge_flags.reserve(count);
  EarClipper clipper(mesh.positions, triangles, mesh.edge_flags);
  const std::uint32_t* corners = mesh.indices.data();
  for (const std::uint32_t size : sizes) {
    if (size == 3) {
      triangles.insert(triangles.end(), corners, corners + 3);
      mesh.edge_flags.push_back(0b111);
    } else if (size == 4) {
      const int start = splitting_corner({mesh.positions[corners[0]], mesh.positions[corners[1]],
                                          mesh.positions[corners[2]], mesh.positions[corners[3]]});
      for (const int step : {0, 1, 2, 0, 2, 3}) triangles.push_back(corners[(start + step) % 4]);
      mesh.edge_flags.insert(mesh.edge_flags.end(), {0b011, 0b110});
    } else {
      clipper.add({corners, size});
    }
    corners += size;
  }
  mesh.indices = std::move(triangles);
  if (mesh.indices.size() != 3 * count) drop_unused_vertices(mesh);
}

}  // namespace rc::models
