#include "scenes/meshes/tangents.h"

#include <span>

namespace rc {
namespace {

using Corners = std::span<std::uint32_t, 3>;

// The directions of growing u and v, each as long as the triangle is large. Zero if there are none.
std::pair<dvec3, dvec3> uv_directions(const MeshData& mesh, Corners corners) {
  const auto edge = [&](int to) {
    return std::pair(dvec3(mesh.positions[corners[to]]) - dvec3(mesh.positions[corners[0]]),
                     glm::dvec2(mesh.uvs[corners[to]]) - glm::dvec2(mesh.uvs[corners[0]]));
  };
  const auto [q1, uv1] = edge(1);
  const auto [q2, uv2] = edge(2);
  const double weight = glm::length(glm::cross(q1, q2)) * glm::sign(uv1.s * uv2.t - uv2.s * uv1.t);
  return {weight * unit_or(uv2.t * q1 - uv1.t * q2, dvec3(0)),
          weight * unit_or(uv1.s * q2 - uv2.s * q1, dvec3(0))};
}

std::uint32_t copy_vertex(MeshData& mesh, std::uint32_t index) {
  mesh.positions.push_back(mesh.positions[index]);
  mesh.normals.push_back(mesh.normals[index]);
  mesh.uvs.push_back(mesh.uvs[index]);
  if (!mesh.uvs2.empty()) mesh.uvs2.push_back(mesh.uvs2[index]);
  if (!mesh.colors.empty()) mesh.colors.push_back(mesh.colors[index]);
  return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

vec3 tangent_across(const dvec3& normal, const dvec3& wanted) {
  const dvec3 n = unit_or(normal, {0, 0, 1});
  const dvec3 t = unit_or(wanted, dvec3(0));
  const dvec3 across = t - n * glm::dot(n, t);
  if (glm::length(across) > 1e-6) return glm::normalize(across);
  return glm::normalize(glm::cross(std::abs(n.y) < 0.9 ? dvec3(0, 1, 0) : dvec3(1, 0, 0), n));
}

}  // namespace

MeshData with_tangents(MeshData mesh) {
  struct Sum {
    dvec3 tangent{0};
    int handedness = 0;      // until a triangle decides
    std::uint32_t twin = 0;  // the copy that has the other handedness, if not 0
  };
  std::vector<Sum> sums(mesh.positions.size());
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const Corners corners(&mesh.indices[first], 3);
    const auto [tangent, bitangent] = uv_directions(mesh, corners);
    if (tangent == dvec3(0)) continue;
    for (std::uint32_t& index : corners) {
      const dvec3 normal = mesh.normals[index];
      const int handedness = glm::dot(glm::cross(normal, tangent), bitangent) < 0 ? -1 : 1;
      if (sums[index].handedness == -handedness) {
        if (sums[index].twin == 0) {
          sums[index].twin = copy_vertex(mesh, index);
          sums.emplace_back();
        }
        index = sums[index].twin;
      }
      sums[index].tangent += tangent;
      sums[index].handedness = handedness;
    }
  }
  mesh.tangents.resize(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    mesh.tangents[i] =
        vec4(tangent_across(mesh.normals[i], sums[i].tangent), sums[i].handedness < 0 ? -1 : 1);
  }
  return mesh;
}

}  // namespace rc
