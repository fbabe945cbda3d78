#include "scenes/meshes/mesh_library.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/limits.h"
#include "models/geometry.h"
#include "scenes/meshes/tangents.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

// Two-sided lighting trusts the winding, so it must agree with the normals that the file gives.
void wind_by_normals(MeshData& mesh) {
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    std::uint32_t* corners = &mesh.indices[i];
    const dvec3 origin = mesh.positions[corners[0]];
    const dvec3 facing = glm::cross(dvec3(mesh.positions[corners[1]]) - origin,
                                    dvec3(mesh.positions[corners[2]]) - origin);
    const vec3 normal =
        mesh.normals[corners[0]] + mesh.normals[corners[1]] + mesh.normals[corners[2]];
    if (glm::dot(facing, dvec3(normal)) < 0) std::swap(corners[0], corners[1]);
  }
}

Geometry geometry_of(Model model, bool is_model) {
  float reach = 0;
  for (const ModelPart& part : model.parts) {
    for (const vec3& p : part.mesh.positions) {
      reach = std::max({reach, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
    }
  }
  const double unit = working_unit(reach);
  Geometry geometry{.is_model = is_model, .placement = dmat4(unit)};
  geometry.placement[3] = dvec4(model.origin, 1);
  for (ModelPart& part : model.parts) {
    for (vec3& position : part.mesh.positions) position = dvec3(position) / unit;
    if (is_model) wind_by_normals(part.mesh);
    if (part.material.alpha_mode == AlphaMode::opaque) {
      for (vec4& color : part.mesh.colors) color.a = 1;
    }
    geometry.triangles += static_cast<std::int64_t>(part.mesh.triangle_count());
    geometry.parts.push_back({part.name, part.material, make_mesh(std::move(part.mesh))});
  }
  return geometry;
}

struct InlineNodes {
  std::optional<Node> positions;
  std::optional<Node> normals;
  std::optional<Node> uvs;
  std::optional<Node> colors;
  std::optional<Node> indices;
};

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

std::vector<std::uint32_t> read_indices(const InlineNodes& nodes, std::size_t vertex_count) {
  std::vector<std::uint32_t> indices(nodes.indices ? 0 : vertex_count);
  std::iota(indices.begin(), indices.end(), 0);
  for (const Node& index : nodes.indices ? nodes.indices->list() : std::vector<Node>()) {
    if (index.number() >= static_cast<double>(vertex_count)) {
      index.fail(fmt::format("{} is out of range for {} positions, counted from 0", index.number(),
                             vertex_count));
    }
    indices.push_back(read_integer(index, 0, static_cast<int>(vertex_count) - 1));
  }
  if (indices.empty() || indices.size() % 3 != 0) {
    nodes.indices.value_or(*nodes.positions)
        .fail(fmt::format("has {} entries; give three for each triangle, and at least one triangle",
                          indices.size()));
  }
  return indices;
}

Geometry read_inline_mesh(const InlineNodes& nodes) {
  const std::size_t count = nodes.positions->list().size();
  const auto points = read_attribute(nodes.positions, count, read_attribute_value<dvec3>);
  Model model{.origin = models::origin_of(points)};
  MeshData& mesh = model.parts.emplace_back().mesh;
  for (const dvec3& point : points) mesh.positions.emplace_back(point - model.origin);
  mesh.normals = read_attribute(nodes.normals, count, read_attribute_value<vec3>);
  mesh.uvs = read_attribute(nodes.uvs, count, read_attribute_value<vec2>);
  mesh.colors = read_attribute(nodes.colors, count, read_fixed_color);
  mesh.indices = read_indices(nodes, count);
  if (mesh.normals.empty()) mesh = models::with_normals_and_welded(mesh);
  return geometry_of(std::move(model), false);
}

}  // namespace

double working_unit(double length) {
  const bool is_extreme = std::isnormal(length) && (length < 1e-3 || length > 1e5);
  return is_extreme ? std::ldexp(1.0, std::ilogb(length)) : 1;
}

const Geometry& MeshLibrary::read(const Node& node) {
  if (node.is_string() && is_model_file(node.string())) {
    node.fail(fmt::format(R"(write a model as {{"file": "{}"}})", node.string()));
  }
  if (node.is_string()) return shape(node, std::nullopt);
  Fields fields(node);
  const auto name = fields.find("shape");
  const auto segments = fields.find("segments");
  const auto file = fields.find("file");
  const InlineNodes nodes{fields.find("positions"), fields.find("normals"), fields.find("uvs"),
                          fields.find("colors"), fields.find("indices")};
  fields.refuse_others();
  if (name.has_value() + file.has_value() + nodes.positions.has_value() != 1) {
    node.fail(R"(needs one, and only one, of "shape", "file" and "positions")");
  }
  if (segments && !name) segments->fail("only a shape has segments");
  for (const auto& attribute : {nodes.normals, nodes.uvs, nodes.colors, nodes.indices}) {
    if (attribute && !nodes.positions) attribute->fail("goes only with \"positions\"");
  }
  if (name) return shape(*name, segments);
  return file ? model(*file) : inline_meshes_.emplace_back(read_inline_mesh(nodes));
}

const Geometry& MeshLibrary::shape(const Node& name, const std::optional<Node>& segments) {
  const Shape& shape = shapes()[name.choice(names_in(shapes()))];
  const ivec2 cells =
      segments ? read_integer_pair(*segments, 1, limits::triangles / 2) : shape.segments;
  if (cells != glm::max(cells, shape.fewest_segments)) {
    segments->fail(fmt::format("a {} needs at least [{}, {}]", shape.name, shape.fewest_segments.x,
                               shape.fewest_segments.y));
  }
  Geometry& geometry = shapes_[{&shape, cells.x, cells.y}];
  geometry.parts.resize(1);
  geometry.triangles = std::int64_t{2} * shape.grids * cells.x * cells.y;
  if (geometry.triangles > limits::triangles) {
    segments->fail(
        fmt::format("makes {} triangles; the limit is {}", geometry.triangles, limits::triangles));
  }
  return geometry;
}

const Geometry& MeshLibrary::model(const Node& file) {
  const std::filesystem::path path = file.file();
  Geometry& geometry = models_[path];
  if (geometry.parts.empty()) {
    const auto load = [&] { return load_model(path, assets_); };
    Model model = file.names_the_input() ? load() : file.blame(load);
    warnings_.insert(warnings_.end(), model.warnings.begin(), model.warnings.end());
    geometry = geometry_of(std::move(model), true);
  }
  return geometry;
}

void MeshLibrary::build_shapes() {
  for (auto& [key, geometry] : shapes_) {
    const auto& [shape, around, up] = key;
    geometry.parts[0].mesh = make_mesh(shape->build({around, up}));
  }
}

MeshHandle MeshLibrary::with_tangents(const MeshHandle& mesh) {
  MeshHandle& variant = with_tangents_[mesh];
  if (!variant) variant = make_mesh(rc::with_tangents(*mesh));
  return variant;
}

MeshHandle MeshLibrary::without_colors(const MeshHandle& mesh) {
  if (mesh->colors.empty()) return mesh;
  MeshHandle& variant = without_colors_[mesh];
  if (!variant) {
    variant = make_mesh({mesh->positions, mesh->normals, mesh->uvs, {}, {}, mesh->indices});
  }
  return variant;
}

}  // namespace rc
