// A back face is ranked by its farthest corner and a front face by its nearest. Unlike their
// centres, that never swaps the two sides of a solid where they meet at its outline.
#include "scenes/objects/depth_order.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

// Triangles that follow each other in one plane, as a polygon's do. They stay together.
struct Facet {
  double z;
  bool is_front;
  std::uint32_t first;  // in the indices
  std::uint32_t end;
};

}  // namespace

std::vector<std::uint32_t> indices_back_to_front(const Primitives& triangles,
                                                 const dmat4& mesh_to_eye, bool is_perspective,
                                                 bool is_mirrored) {
  std::vector<dvec3> points(triangles.vertex_count);
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = mesh_to_eye * dvec4(triangles.attributes[attribute::position][i]);

  std::vector<Facet> facets;
  std::array<dvec3, 3> previous{};
  dvec3 facet_normal(0);
  for (std::uint32_t first = 0; first < triangles.indices.size(); first += 3) {
    const std::uint32_t* index = &triangles.indices[first];
    const std::array corners{points[index[0]], points[index[1]], points[index[2]]};
    const dvec3 normal =
        unit_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), dvec3(0));
    const bool is_front =
        (is_perspective ? glm::dot(normal, corners[0]) < 0 : normal.z > 0) != is_mirrored;
    const auto [far, near] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    if (glm::dot(normal, facet_normal) > 1 - 1e-8 &&
        std::ranges::find_first_of(corners, previous) != corners.end()) {
      Facet& facet = facets.back();
      facet.z = facet.is_front ? std::max(facet.z, near) : std::min(facet.z, far);
      facet.end += 3;
    } else {
      facets.push_back({is_front ? near : far, is_front, first, first + 3});
      facet_normal = normal;
    }
    previous = corners;
  }
  std::ranges::sort(facets, {},
                    [](const Facet& f) { return std::tuple(f.z, f.is_front, f.first); });

  std::vector<std::uint32_t> indices;
  indices.reserve(triangles.indices.size());
  for (const Facet& facet : facets) {
    indices.insert(indices.end(), triangles.indices.begin() + facet.first,
                   triangles.indices.begin() + facet.end);
  }
  return indices;
}

void replace_indices(std::shared_ptr<const std::vector<std::uint32_t>> indices,
                     Primitives& primitives) {
  primitives.indices = *indices;
  primitives.edge_flags = {};
  primitives.clusters = {};
  primitives.owners.push_back(std::move(indices));
}

}  // namespace rc
