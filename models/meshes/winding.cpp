#include <utility>

#include "models/meshes/steps.h"
#include "models/parallel.h"

namespace rc::models {
namespace {

bool opposes_its_normals(const Primitive& mesh, std::size_t triangle) {
  const std::uint32_t* corners = &mesh.indices[3 * triangle];
  const dvec3 origin = mesh.positions[corners[0]];
  const dvec3 facing = glm::cross(dvec3(mesh.positions[corners[1]]) - origin,
                                  dvec3(mesh.positions[corners[2]]) - origin);
  const vec3 normal =
      mesh.normals[corners[0]] + mesh.normals[corners[1]] + mesh.normals[corners[2]];
  return glm::dot(facing, dvec3(normal)) < 0;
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
