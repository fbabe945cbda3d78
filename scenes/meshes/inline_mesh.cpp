#include "scenes/meshes/inline_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/geometry.h"
#include "scenes/meshes/mesh_library.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

template <class Vector>
Vector read_attribute_value(const Node& node) {
  return Vector(read_fixed_vector(node, Vector::length()));
}

template <class Read>
auto read_attribute(const std::optional<Node>& node, std::size_t count, Read read) {
  std::vector<decltype(read(*node))> values;
  if (!node) return values;
  values.reserve(count);
  for (const Node& value : node->list(count, count, "entries, one for each position")) {
    values.push_back(read(value));
  }
  return values;
}

std::vector<std::uint32_t> read_indices(const InlineMesh& nodes, Topology topology,
                                        std::size_t vertex_count) {
  std::vector<std::uint32_t> indices(nodes.indices ? 0 : vertex_count);
  std::iota(indices.begin(), indices.end(), 0);
  for (const Node& index : nodes.indices ? nodes.indices->list() : std::vector<Node>()) {
    if (index.number() >= static_cast<double>(vertex_count)) {
      index.fail(fmt::format("{} is out of range for {} positions, counted from 0", index.number(),
                             vertex_count));
    }
    indices.push_back(read_integer(index, 0, static_cast<int>(vertex_count) - 1));
  }
  const auto require = [&](bool condition, std::string_view advice) {
    if (condition && !indices.empty()) return;
    nodes.indices.value_or(*nodes.positions)
        .fail(fmt::format("has {} entries; give {}", indices.size(), advice));
  };
  switch (topology) {
    case Topology::triangles:
      require(indices.size() % 3 == 0, "three for each triangle, and at least one triangle");
      break;
    case Topology::lines:
      require(indices.size() % 2 == 0, "two for each line, and at least one line");
      break;
    case Topology::line_strip: require(indices.size() >= 2, "at least two"); break;
    case Topology::points: require(true, "at least one"); break;
  }
  return indices;
}

// The placement keeps a mesh that is far away, huge or tiny within what floats do well.
MeshAsset placed_at(const dvec3& origin, MeshData mesh) {
  float reach = 0;
  for (const vec3& p : mesh.positions) {
    reach = std::max({reach, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
  }
  const double unit = working_unit(reach);
  for (vec3& position : mesh.positions) position = dvec3(position) / unit;
  ModelMaterial material;
  material.unlit = material.physical.unlit = mesh.normals.empty();
  MeshAsset asset;
  asset.triangles = static_cast<std::int64_t>(mesh.primitive_count());
  asset.parts.push_back({.material = std::make_shared<const ModelMaterial>(std::move(material)),
                         .mesh = make_mesh(std::move(mesh))});
  asset.placement = dmat4(unit);
  asset.placement[3] = dvec4(origin, 1);
  return asset;
}

}  // namespace

InlineMesh::InlineMesh(Fields& fields)
    : positions(fields.find("positions")),
      normals(fields.find("normals")),
      uvs(fields.find("uvs")),
      uvs2(fields.find("uvs2")),
      colors(fields.find("colors")),
      indices(fields.find("indices")),
      primitive(fields.find("primitive")) {}

void InlineMesh::refuse_strays() const {
  for (const auto& key : {normals, uvs, uvs2, colors, indices, primitive}) {
    if (key && !positions) key->fail("goes only with \"positions\"");
  }
}

MeshAsset InlineMesh::read() const {
  const std::size_t count = positions->list().size();
  const auto points = read_attribute(positions, count, read_attribute_value<dvec3>);
  const dvec3 origin = models::origin_of(points);
  MeshData mesh{.topology = primitive ? read_enum<Topology>(*primitive) : Topology::triangles};
  for (const dvec3& point : points) mesh.positions.emplace_back(point - origin);
  mesh.normals = read_attribute(normals, count, read_attribute_value<vec3>);
  mesh.uvs = read_attribute(uvs, count, read_attribute_value<vec2>);
  mesh.uvs2 = read_attribute(uvs2, count, read_attribute_value<vec2>);
  mesh.colors = read_attribute(colors, count, read_fixed_color);
  mesh.indices = read_indices(*this, mesh.topology, count);
  if (mesh.normals.empty() && mesh.topology == Topology::triangles) {
    mesh = models::with_normals_and_welded(mesh);
  }
  return placed_at(origin, std::move(mesh));
}

}  // namespace rc
