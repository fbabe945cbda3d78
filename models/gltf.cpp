// glTF in a plain form: one node for each placed primitive, and only the attributes that are drawn.
#include <algorithm>
#include <array>

#include "base/limits.h"
#include "models/gltf_document.h"

namespace rc::models {
namespace {

constexpr const char* draco = "KHR_draco_mesh_compression";
constexpr int triangle_list = 4;  // the modes below it are points and lines

// Those without which a model looks plainly different. Most others only refine its shading.
constexpr std::array<std::string_view, 4> missed_extensions{
    "EXT_mesh_gpu_instancing", "KHR_materials_transmission", "KHR_technique_webgl",
    "KHR_techniques_webgl"};

void check_required_extensions(const GltfJson& json) {
  for (const GltfJson& extension : member(json, "extensionsRequired")) {
    const auto name = extension.get<std::string>();
    if (name == draco || name == "KHR_texture_transform" || name == "KHR_mesh_quantization" ||
        name == "KHR_lights_punctual" || name == "KHR_technique_webgl" ||
        name.starts_with("KHR_materials_")) {
      continue;
    }
    throw InputError(fmt::format("{} is not supported; export the model without it", name));
  }
}

class GltfRewriter {
 public:
  explicit GltfRewriter(GltfDocument& document) : document_(document), materials_(document) {
    const GltfJson& json = document.json();
    at_place("extensionsRequired", [&] { check_required_extensions(json); });
    plain_ = {{"asset", {{"version", "2.0"}}},
              {"extensionsUsed", {draco}},
              {"scene", 0},
              {"bufferViews", member(json, "bufferViews")}};
    for (const PlacedNode& placed : nodes_with_meshes(document)) {
      document.with("nodes", placed.index, [&](const GltfJson& node) {
        is_deformed_ |= node.contains("skin");
        for (const Primitive& primitive : primitives_of(node["mesh"])) {
          place(primitive, placed.transform);
        }
      });
    }
  }

  ModelSource finish() && {
    if (source_.parts.empty()) refuse_no_triangles(has_points_or_lines_);
    if (has_points_or_lines_) source_.warnings.emplace_back("points and lines are not drawn");
    if (is_deformed_ || !member(document_.json(), "animations").empty()) {
      source_.warnings.emplace_back("it is drawn at rest, without animations, poses or morphs");
    }
    for (const GltfJson& name : member(document_.json(), "extensionsUsed")) {
      if (!name.is_string() ||
          std::ranges::count(missed_extensions, name.get<std::string>()) == 0) {
        continue;
      }
      source_.warnings.push_back(name.get<std::string>() + " is not applied");
    }
    for (auto& [index, bytes] : document_.take_buffers()) add_buffer(index, std::move(bytes));
    source_.main_file = "model.gltf";
    source_.files[source_.main_file] = plain_.dump();
    return std::move(source_);
  }

 private:
  struct Primitive {
    std::size_t plain_mesh = 0;
    std::int64_t triangles = 0;
    PartSource part;
  };

  void place(const Primitive& primitive, const dmat4& transform) {
    check_triangle_count(triangles_ += primitive.triangles);
    const std::size_t index = source_.parts.size();
    if (index >= limits::draws) {
      throw InputError(
          fmt::format("has more parts than the limit of {}; join some", limits::draws));
    }
    plain_["scenes"][0]["nodes"].push_back(index);
    plain_["nodes"].push_back({{"name", std::to_string(index)}, {"mesh", primitive.plain_mesh}});
    source_.parts.push_back(primitive.part);
    source_.parts.back().transform = transform;
  }

  const std::vector<Primitive>& primitives_of(const GltfJson& mesh_index) {
    const auto [entry, is_new] = meshes_.try_emplace(to_count(mesh_index));
    std::vector<Primitive>& primitives = entry->second;
    if (!is_new) return primitives;
    document_.with("meshes", mesh_index, [&](const GltfJson& mesh) {
      for (std::size_t i = 0; i < mesh.at("primitives").size(); ++i) {
        const std::string place = fmt::format("primitives[{}]", i);
        auto primitive = at_place(place, [&] { return add_primitive(mesh["primitives"].at(i)); });
        if (!primitive) continue;
        primitive->part.name = fmt::format("meshes[{}].{}", to_count(mesh_index), place);
        primitives.push_back(*primitive);
      }
    });
    return primitives;
  }

  std::optional<Primitive> add_primitive(const GltfJson& json) {
    const GltfJson& attributes = json.at("attributes");
    const int mode = json.value("mode", triangle_list);
    is_deformed_ |= json.contains("targets");
    has_points_or_lines_ |= mode < triangle_list;
    if (mode < triangle_list || !attributes.contains("POSITION")) return std::nullopt;
    const std::int64_t vertices = count_of(attributes["POSITION"]);
    const std::int64_t corners = json.contains("indices") ? count_of(json["indices"]) : vertices;
    Primitive primitive{plain_["meshes"].size(), mode == triangle_list ? corners / 3 : corners - 2};
    if (primitive.triangles < 1) return std::nullopt;
    check_triangle_count(std::max(primitive.triangles, vertices / 3));
    primitive.part.material = material_index(member(json, "material"));
    const MapSource* map = source_.materials[*primitive.part.material].leading_map();

    GltfJson plain{{"mode", mode}};
    const GltfJson& compressed = member(member(json, "extensions"), draco);
    if (!compressed.is_null()) {
      document_.buffer_view(compressed.at("bufferView"));
      plain["extensions"][draco]["bufferView"] = compressed["bufferView"];
    }
    const std::string uvs = fmt::format("TEXCOORD_{}", map != nullptr ? map->uv_set : 0);
    for (const std::string& name : std::vector<std::string>{"POSITION", "NORMAL", "COLOR_0", uvs}) {
      if (!attributes.contains(name)) continue;
      const std::string plain_name = name == uvs ? "TEXCOORD_0" : name;
      const bool is_compressed = member(compressed, "attributes").contains(name);
      if (is_compressed) {
        plain["extensions"][draco]["attributes"][plain_name] = compressed["attributes"][name];
      }
      plain["attributes"][plain_name] =
          add_attribute(attributes[name], name, vertices, is_compressed);
      if (name == "COLOR_0") {
        primitive.part.colors_lack_alpha = plain_["accessors"].back()["type"] == "VEC3";
      }
    }
    if (json.contains("indices")) plain["indices"] = add_indices(json["indices"], vertices);
    plain_["meshes"].push_back({{"primitives", GltfJson::array({plain})}});
    return primitive;
  }

  std::int64_t count_of(const GltfJson& accessor_index) {
    return document_.with("accessors", accessor_index, [&](const GltfJson& accessor) {
      document_.check_accessor(accessor);
      return to_count(accessor.at("count"));
    });
  }

  std::size_t add_attribute(const GltfJson& index, const std::string& name, std::int64_t vertices,
                            bool is_compressed) {
    if (const std::int64_t count = count_of(index); count != vertices) {
      throw InputError(fmt::format("{} has {} entries for {} vertices", name, count, vertices));
    }
    return document_.with("accessors", index, [&](GltfJson accessor) {
      const bool fits = name == "COLOR_0" ? accessor["type"] == "VEC3" || accessor["type"] == "VEC4"
                                          : accessor["type"] == (name[0] == 'T' ? "VEC2" : "VEC3");
      if (!fits) throw InputError(fmt::format("has the wrong type for {}", name));
      if (!is_compressed && !accessor.contains("bufferView") && !accessor.contains("sparse")) {
        throw InputError("has no data");
      }
      // Assimp converts integer colours, and would take the bits of other integers for floats.
      if (accessor["componentType"] != gltf_float && name != "COLOR_0") widen(accessor);
      return add_accessor(accessor);
    });
  }

  void widen(GltfJson& accessor) {
    if (!accessor.contains("bufferView") || accessor.contains("sparse")) {
      throw InputError("sparse or compressed integers are not supported; export floats");
    }
    std::string bytes;
    for (const double value : document_.read_accessor(accessor)) append_bytes(bytes, float(value));
    const std::size_t buffer =
        std::max(plain_["buffers"].size(), member(document_.json(), "buffers").size());
    accessor["bufferView"] = plain_["bufferViews"].size();
    accessor["byteOffset"] = 0;
    accessor["componentType"] = gltf_float;
    plain_["bufferViews"].push_back({{"buffer", buffer}, {"byteLength", bytes.size()}});
    add_buffer(buffer, std::move(bytes));
  }

  // Assimp would silently drop a triangle with an index out of range.
  std::size_t add_indices(const GltfJson& index, std::int64_t vertices) {
    return document_.with("accessors", index, [&](const GltfJson& accessor) {
      if (accessor["type"] != "SCALAR") throw InputError("has the wrong type for indices");
      if (!accessor.contains("bufferView")) return add_accessor(accessor);
      const double highest = std::ranges::max(document_.read_accessor(accessor));
      if (highest >= static_cast<double>(vertices)) {
        throw InputError(fmt::format("index {} is out of range for {} vertices, counted from 0",
                                     highest, vertices));
      }
      return add_accessor(accessor);
    });
  }

  std::size_t add_accessor(const GltfJson& accessor) {
    plain_["accessors"].push_back(accessor);
    return plain_["accessors"].size() - 1;
  }

  void add_buffer(std::size_t index, std::string bytes) {
    const std::string name = fmt::format("{}.bin", index);
    plain_["buffers"][index] = {{"uri", name}, {"byteLength", bytes.size()}};
    source_.files[name] = std::move(bytes);
  }

  std::size_t material_index(const GltfJson& index) {
    const auto [entry, is_new] = material_indices_.try_emplace(
        index.is_null() ? -1 : to_count(index), source_.materials.size());
    if (is_new) {
      source_.materials.push_back(
          index.is_null() ? MaterialSource{.values = {.alpha_mode = AlphaMode::opaque}}
                          : document_.with("materials", index, [&](const GltfJson& material) {
                              return materials_.read(material);
                            }));
    }
    return entry->second;
  }

  GltfDocument& document_;
  GltfMaterials materials_;
  GltfJson plain_;
  ModelSource source_;
  std::map<std::int64_t, std::vector<Primitive>> meshes_;
  std::map<std::int64_t, std::size_t> material_indices_;
  std::int64_t triangles_ = 0;
  bool has_points_or_lines_ = false;
  bool is_deformed_ = false;
};

// glTF 1.0 is left to Assimp, once its buffers are at hand.
ModelSource prepare_first_version(GltfDocument& document) {
  ModelSource source{.main_file = "model.gltf"};
  GltfJson json = document.json();
  std::int64_t size = 0;
  for (GltfJson& buffer : json["buffers"]) {
    const std::string name = fmt::format("{}.bin", source.files.size());
    size += std::ssize(source.files[name] = document.read_uri(buffer.at("uri").get<std::string>()));
    buffer["uri"] = name;
  }
  for (const GltfJson& accessor : member(json, "accessors")) {
    if (to_count(accessor.at("count")) > size) {
      throw InputError("an accessor claims more elements than the buffers hold");
    }
  }
  source.files[source.main_file] = json.dump();
  return source;
}

}  // namespace

ModelSource prepare_gltf(std::string bytes, const std::filesystem::path& path, Assets& assets) {
  GltfDocument document(std::move(bytes), path, assets);
  if (member(document.json(), "meshes").is_object()) {
    return at_place("glTF 1.0", [&] { return prepare_first_version(document); });
  }
  return GltfRewriter(document).finish();
}

}  // namespace rc::models
