#include <utility>

#include "models/meshes/steps.h"
#include "models/parallel.h"

namespace rc::models {
namespace {

// By more than 120 degrees. Foliage has normals that lean just behind their face, on purpose.
bool opposes_its_normals(const Primitive& mesh, std::size_t triangle) {
  const std::uint32_t* corners = &mesh.indices[3 * triangle];
  const dvec3 origin = mesh.positions[corners[0]];
  const dvec3 facing = glm::cross(dvec3(mesh.positions[corners[1]]) - origin,
                                  dvec3(mesh.positions[corners[2]]) - origin);
  const dvec3 normal =
      mesh.normals[corners[0]] + mesh.normals[corners[1]] + mesh.normals[corners[2]];
  const double along = glm::dot(facing, normal);
  return along < 0 && 4 * along * along > glm::dot(facing, facing) * glm::dot(normal, normal);
}

void reverse_normals_of(Primitive& mesh, const std::vector<Indices>& triangles) {
  const std::size_t first_copy = mesh.positions.size();
  Indices sources;
  for (const Indices& piece : triangles) {
    for (const std::uint32_t triangle : piece) {
      for (std::uint32_t& index : std::span(&mesh.indices[3 * triangle], 3)) {
        sources.push_back(std::exchange(index, first_copy + sources.size()));
      }
    }
  }
  if (sources.empty()) return;
  append_vertices(mesh, sources);
  for (vec3& normal : std::span(mesh.normals).subspan(first_copy)) normal = -normal;
  drop_unused_vertices(mesh);
}

}  // namespace

void reconcile_winding(Primitive& mesh, bool double_sided) {
  if (mesh.trusts_normals) return;
  const std::size_t count = mesh.indices.size() / 3;
  std::vector<Indices> opposed(piece_count(count));
  in_pieces(count, [&](Piece piece) {
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      if (!opposes_its_normals(mesh, i)) continue;
      double_sided ? mesh.flip(i) : opposed[piece.number].push_back(i);
    }
  });
  reverse_normals_of(mesh, opposed);
}

}  // namespace rc::models
