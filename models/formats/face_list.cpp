#include "models/formats/face_list.h"

#include <fmt/format.h>

#include <map>

#include "base/errors.h"
#include "models/meshes/welding.h"

namespace rc::models {
namespace {

struct CornerLook {
  vec2 uv{0};
  vec4 color{1};

  bool operator==(const CornerLook&) const = default;
};

struct FacePlace {
  std::uint32_t number;
  std::uint32_t first_corner;
};

Primitive build_faces(const FaceList& faces, const std::vector<FacePlace>& chosen,
                      const Primitive& vertices, Welder<CornerLook>& welder) {
  Primitive mesh;
  for (const auto [face, first] : chosen) {
    mesh.polygon_sizes.push_back(faces.sizes[face]);
    for (std::size_t i = first; i < first + faces.sizes[face]; ++i) {
      const std::uint32_t vertex = faces.corners[i];
      CornerLook look;
      if (!vertices.uvs.empty()) look.uv = vertices.uvs[vertex];
      if (!vertices.colors.empty()) look.color = vertices.colors[vertex];
      if (i < faces.uvs.size()) look.uv = faces.uvs[i].value_or(look.uv);
      if (face < faces.colors.size()) look.color = faces.colors[face].value_or(look.color);
      if (i < faces.corner_colors.size()) look.color = faces.corner_colors[i].value_or(look.color);
      mesh.indices.push_back(welder.add(vertex, look));
    }
  }
  for (const auto& [look, vertex, earlier] : welder.take()) {
    mesh.positions.push_back(vertices.positions[vertex]);
    if (!vertices.normals.empty()) mesh.normals.push_back(vertices.normals[vertex]);
    if (!vertices.uvs.empty() || !faces.uvs.empty()) mesh.uvs.push_back(look.uv);
    if (!vertices.colors.empty() || !faces.colors.empty() || !faces.corner_colors.empty()) {
      mesh.colors.push_back(look.color);
    }
  }
  return mesh;
}

}  // namespace

std::vector<Primitive> FaceList::over(Primitive vertices) && {
  std::vector<Primitive> meshes;
  if (colors.empty() && corner_colors.empty() && uvs.empty() && materials.empty()) {
    Primitive& mesh = meshes.emplace_back(std::move(vertices));
    if (corners.size() != 3 * sizes.size()) mesh.polygon_sizes = std::move(sizes);
    mesh.indices = std::move(corners);
    mesh.material = 0;
    drop_unused_vertices(mesh);
    return meshes;
  }
  materials.resize(sizes.size());
  std::map<std::uint32_t, std::vector<FacePlace>> by_material;
  for (std::uint32_t face = 0, first = 0; face < sizes.size(); first += sizes[face++]) {
    by_material[materials[face]].push_back({face, first});
  }
  Welder<CornerLook> welder(vertices.positions.size());
  for (const auto& [material, chosen] : by_material) {
    meshes.emplace_back(build_faces(*this, chosen, vertices, welder)).material = material;
  }
  return meshes;
}

std::uint32_t checked_index(double number, std::int64_t vertex_count) {
  if (number >= 0 && number < static_cast<double>(vertex_count)) {
    return static_cast<std::uint32_t>(number);
  }
  throw InputError(fmt::format("index {} is out of range for {} vertices, counted from 0", number,
                               vertex_count));
}

}  // namespace rc::models
