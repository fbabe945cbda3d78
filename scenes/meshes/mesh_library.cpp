#include "scenes/meshes/mesh_library.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/limits.h"
#include "models/geometry.h"
#include "models/model.h"
#include "scenes/meshes/tangents.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

MeshAsset asset_of(MeshHandle mesh) {
  MeshAsset asset;
  asset.parts.push_back(
      {.material = std::make_shared<const ModelMaterial>(), .mesh = std::move(mesh)});
  return asset;
}

// The placement keeps a mesh that is far away, huge or tiny within what floats do well.
MeshAsset placed_at(const dvec3& origin, MeshData mesh) {
  float reach = 0;
  for (const vec3& p : mesh.positions) {
    reach = std::max({reach, std::abs(p.x), std::abs(p.y), std::abs(p.z)});
  }
  const double unit = working_unit(reach);
  for (vec3& position : mesh.positions) position = dvec3(position) / unit;
  MeshAsset asset = asset_of(make_mesh(std::move(mesh)));
  asset.triangles = static_cast<std::int64_t>(asset.parts[0].mesh->primitive_count());
  asset.placement = dmat4(unit);
  asset.placement[3] = dvec4(origin, 1);
  return asset;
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

MeshAsset read_inline_mesh(const InlineNodes& nodes) {
  const std::size_t count = nodes.positions->list().size();
  const auto points = read_attribute(nodes.positions, count, read_attribute_value<dvec3>);
  const dvec3 origin = models::origin_of(points);
  MeshData mesh;
  for (const dvec3& point : points) mesh.positions.emplace_back(point - origin);
  mesh.normals = read_attribute(nodes.normals, count, read_attribute_value<vec3>);
  mesh.uvs = read_attribute(nodes.uvs, count, read_attribute_value<vec2>);
  mesh.colors = read_attribute(nodes.colors, count, read_fixed_color);
  mesh.indices = read_indices(nodes, count);
  if (mesh.normals.empty()) mesh = models::with_normals_and_welded(mesh);
  return placed_at(origin, std::move(mesh));
}

}  // namespace

double working_unit(double length) {
  const bool is_extreme = std::isnormal(length) && (length < 1e-3 || length > 1e5);
  return is_extreme ? std::ldexp(1.0, std::ilogb(length)) : 1;
}

const MeshAsset& MeshLibrary::read(const Node& node) {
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

const MeshAsset& MeshLibrary::shape(const Node& name, const std::optional<Node>& segments) {
  const Shape& shape = shapes()[name.choice(names_in(shapes()))];
  const ivec2 cells =
      segments ? read_integer_pair(*segments, 1, limits::triangles / 2) : shape.segments;
  if (cells != glm::max(cells, shape.fewest_segments)) {
    segments->fail(fmt::format("a {} needs at least [{}, {}]", shape.name, shape.fewest_segments.x,
                               shape.fewest_segments.y));
  }
  MeshAsset& asset = shapes_[{&shape, cells.x, cells.y}];
  if (asset.parts.empty()) asset = asset_of(nullptr);
  asset.triangles = std::int64_t{2} * shape.grids * cells.x * cells.y;
  if (asset.triangles > limits::triangles) {
    segments->fail(
        fmt::format("makes {} triangles; the limit is {}", asset.triangles, limits::triangles));
  }
  return asset;
}

const MeshAsset& MeshLibrary::model(const Node& file) {
  const std::filesystem::path path = file.file();
  MeshAsset& asset = models_[path];
  if (asset.parts.empty()) {
    const auto load = [&] { return load_model_geometry(path, assets_, MapChoice::classic, {}); };
    asset = {file.names_the_input() ? load() : file.blame(load), true};
    warnings_.insert(warnings_.end(), asset.warnings.begin(), asset.warnings.end());
  }
  return asset;
}

void MeshLibrary::build_shapes() {
  for (auto& [key, asset] : shapes_) {
    const auto& [shape, around, up] = key;
    asset.parts[0].mesh = make_mesh(shape->build({around, up}));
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
    MeshData data = *mesh;
    data.colors = {};
    variant = make_mesh(std::move(data));
  }
  return variant;
}

}  // namespace rc
