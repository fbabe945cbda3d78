#include <array>
#include <utility>

#include "models/meshes/ear_clipping.h"
#include "models/meshes/steps.h"

namespace rc::models {
namespace {

using Quad = std::array<dvec3, 4>;

// Whether the diagonal from a corner lies outside, so that one triangle folds back over the other.
bool folds_back(const Quad& quad, int corner) {
  const dvec3 diagonal = quad[corner + 2] - quad[corner];
  return glm::dot(glm::cross(quad[corner + 1] - quad[corner], diagonal),
                  glm::cross(diagonal, quad[(corner + 3) % 4] - quad[corner])) < 0;
}

int splitting_corner(const Quad& quad) {
  return folds_back(quad, 0) && !folds_back(quad, 1) ? 1 : 0;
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
