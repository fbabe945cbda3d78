#include "scenes/meshes/mesh_library.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "scenes/meshes/edge_lines.h"
#include "scenes/meshes/inline_mesh.h"
#include "scenes/meshes/tangents.h"
#include "scenes/read/values.h"

namespace rc {

double working_unit(double length) {
  const bool is_extreme = std::isnormal(length) && (length < 1e-3 || length > 1e5);
  return is_extreme ? std::ldexp(1.0, std::ilogb(length)) : 1;
}

AssetHandle MeshLibrary::read(const Node& node, ModelOptions options,
                              const std::optional<Node>& clip, const std::optional<Node>& variant) {
  if (node.is_string() && is_model_file(node.string())) {
    node.fail(fmt::format(R"(write a model as {{"file": "{}"}})", node.string()));
  }
  const auto choice_of = [&](const std::optional<Node>& choice, std::string_view kind) {
    if (choice && !(node.is_object() && Fields(node).find("file")))
      choice->fail(fmt::format(R"(only a model has {}; the mesh needs a "file")", kind));
    return choice ? std::optional(read_name_or_index(*choice)) : std::nullopt;
  };
  options.clip = choice_of(clip, "clips");
  options.variant = choice_of(variant, "variants");
  if (node.is_string()) return shape(node, std::nullopt);
  Fields fields(node);
  const auto name = fields.find("shape");
  const auto segments = fields.find("segments");
  const auto file = fields.find("file");
  const InlineMesh written(fields);
  fields.refuse_others();
  if (written.primitive) read_enum<Topology>(*written.primitive);
  if (name.has_value() + file.has_value() + written.positions.has_value() != 1) {
    node.fail(R"(needs one, and only one, of "shape", "file" and "positions")");
  }
  if (segments && !name) segments->fail("only a shape has segments");
  written.refuse_strays();
  if (name) return shape(*name, segments);
  return file ? model(*file, options) : std::make_shared<const MeshAsset>(written.read());
}

AssetHandle MeshLibrary::shape(const Node& name, const std::optional<Node>& segments) {
  const Shape& shape = shapes()[name.choice(names_in(shapes()))];
  const ivec2 cells =
      segments ? read_integer_pair(*segments, 1, limits::triangles / 2) : shape.segments;
  if (cells != glm::max(cells, shape.fewest_segments)) {
    segments->fail(fmt::format("a {} needs at least [{}, {}]", shape.name, shape.fewest_segments.x,
                               shape.fewest_segments.y));
  }
  const std::int64_t triangles = std::int64_t{2} * shape.grids * cells.x * cells.y;
  if (triangles > limits::triangles) {
    segments->fail(
        fmt::format("makes {} triangles; the limit is {}", triangles, limits::triangles));
  }
  return this->shape(shape, cells);
}

AssetHandle MeshLibrary::screen() {
  return shape(shapes()[choose("plane", names_in(shapes()))], {1, 1});
}

AssetHandle MeshLibrary::shape(const Shape& shape, ivec2 cells) {
  std::shared_ptr<MeshAsset>& asset = shapes_[{&shape, cells.x, cells.y}];
  if (!asset) {
    asset = std::make_shared<MeshAsset>();
    asset->parts.push_back({.material = std::make_shared<const ModelMaterial>()});
    asset->triangles = std::int64_t{2} * shape.grids * cells.x * cells.y;
    asset->is_grid = true;
    asset->is_convex = shape.name == "cube";
  }
  return asset;
}

AssetHandle MeshLibrary::model(const Node& file, ModelOptions options) {
  const std::filesystem::path path = file.file();
  if (options.maps == MapChoice::as_needed && traits_of_model(path).is_physical)
    options.maps = MapChoice::all;
  AssetHandle& handle =
      models_[{path, options.maps, options.warns_of_omissions, options.clip, options.variant}];
  if (handle) return handle;
  const auto load = [&] { return load_model_geometry(path, assets_, options); };
  MeshAsset asset{file.names_the_input() ? load() : file.blame(load), true};
  for (const std::string& warning : asset.warnings) {
    if (std::ranges::find(warnings_, warning) == warnings_.end()) warnings_.push_back(warning);
  }
  return handle = std::make_shared<const MeshAsset>(std::move(asset));
}

void MeshLibrary::build_shapes() {
  for (auto& [key, asset] : shapes_) {
    const auto& [shape, around, up] = key;
    asset->parts[0].mesh = make_mesh(shape->build({around, up}));
  }
}

MeshHandle MeshLibrary::edges_of(const AssetHandle& asset, double angle) {
  const auto [entry, is_new] = edges_.try_emplace({asset, angle});
  if (is_new) entry->second = edge_lines(*asset, angle);
  return entry->second;
}

MeshHandle MeshLibrary::with_tangents(const MeshHandle& mesh) {
  if (!mesh->tangents.empty()) return mesh;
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
