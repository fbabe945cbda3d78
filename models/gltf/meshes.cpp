#include "models/gltf/meshes.h"

#include <algorithm>
#include <utility>

namespace rc::models {
namespace {

enum class GltfMode {
  points,
  lines,
  line_loop,
  line_strip,
  triangles,
  triangle_strip,
  triangle_fan
};

// Loops, strips and fans become lists.
Indices as_list(GltfMode mode, Indices elements) {
  const std::size_t size = elements.size();
  if (mode == GltfMode::lines || mode == GltfMode::triangles) {
    elements.resize(size - size % (mode == GltfMode::triangles ? 3 : 2));
    return elements;
  }
  Indices list;
  for (std::size_t i = 1; i < size; ++i) {
    if (mode < GltfMode::triangles) {
      list.insert(list.end(), {elements[i - 1], elements[i]});
    } else if (i >= 2 && mode == GltfMode::triangle_fan) {
      list.insert(list.end(), {elements[0], elements[i - 1], elements[i]});
    } else if (i >= 2) {
      list.insert(list.end(), {elements[i - 2 + i % 2], elements[i - 1 - i % 2], elements[i]});
    }
  }
  if (mode == GltfMode::line_loop && size > 2)
    list.insert(list.end(), {elements.back(), elements[0]});
  return list;
}

// A primitive's attributes, from its accessors or from its Draco data.
class GltfAttributes {
 public:
  GltfAttributes(GltfDocument& document, const GltfJson& primitive)
      : document_(document),
        primitive_(primitive),
        compressed_(primitive["extensions"]["KHR_draco_mesh_compression"]) {
    if (compressed_)
      draco_ = decode_draco(document.buffer_view(compressed_["bufferView"].count()).view());
    positions_ = find(primitive["attributes"], "POSITION", true);
    if (positions_.width != 3) throw InputError("POSITION has the wrong type");
  }

  const Accessor& positions() const { return positions_; }
  bool has_draco_faces() const { return !draco_.indices.empty(); }
  Indices chosen;  // the vertices that are read

  Indices take_elements() {
    if (has_draco_faces()) return checked(std::move(draco_.indices));
    if (!primitive_["indices"]) return first_indices(positions_.count);
    const std::int64_t index = primitive_["indices"].count();
    const Accessor& accessor = document_.accessor(index);
    return at_place(fmt::format("accessors[{}]", index),
                    [&] { return checked(accessor.read_indices()); });
  }

  // These are empty if the attribute is missing or broken.
  template <class Vector>
  std::vector<Vector> read(const std::string& name) {
    return read_from<Vector>(primitive_["attributes"], name, true);
  }
  template <class Vector>
  std::vector<Vector> read_offsets(const GltfJson& target, const std::string& name) {
    return read_from<Vector>(target, name, false);
  }

 private:
  Accessor find(const GltfJson& attributes, const std::string& name, bool may_be_compressed) {
    const std::int64_t index = attributes[name].count();
    const GltfJson id = compressed_["attributes"][name];
    if (!id || !may_be_compressed) return document_.accessor(index);
    const auto found = draco_.attributes.find(id.count());
    if (found == draco_.attributes.end()) throw InputError("its Draco data lacks " + name);
    found->second.is_normalized = document_.json()["accessors"].at(index)["normalized"].is_true();
    return found->second;
  }

  template <class Vector>
  std::vector<Vector> read_from(const GltfJson& attributes, const std::string& name, bool is_own) {
    std::vector<Vector> values;
    if (!attributes[name]) return values;
    document_.optionally(name, [&] {
      Accessor accessor = find(attributes, name, is_own);
      if (accessor.count != positions_.count) {
        throw InputError(
            fmt::format("it has {} entries for {} vertices", accessor.count, positions_.count));
      }
      const bool is_color = name == "COLOR_0";
      if (accessor.width != Vector::length() && !(is_color && accessor.width == 3)) {
        throw InputError("it has the wrong type");
      }
      accessor.is_normalized = accessor.is_normalized || is_color;
      values = accessor.read<Vector>(chosen, is_own ? 1 : 0);
    });
    return values;
  }

  Indices checked(Indices indices) const {
    std::uint32_t highest = 0;
    for (const std::uint32_t index : indices) highest = std::max(highest, index);
    if (indices.empty() || highest < positions_.count) return indices;
    throw InputError(fmt::format("index {} is out of range for {} vertices, counted from 0",
                                 highest, positions_.count));
  }

  GltfDocument& document_;
  GltfJson primitive_;
  GltfJson compressed_;
  DracoMesh draco_;
  Accessor positions_;
};

// KHR_materials_variants. A primitive that the variant leaves alone keeps its own material.
GltfJson material_under(const GltfJson& primitive, std::optional<std::size_t> variant) {
  if (!variant) return primitive["material"];
  for (const GltfJson& mapping :
       primitive["extensions"]["KHR_materials_variants"]["mappings"].items()) {
    for (const GltfJson& index : mapping["variants"].items()) {
      if (std::cmp_equal(index.count(), *variant)) return mapping["material"];
    }
  }
  return primitive["material"];
}

std::vector<vec2> read_uvs(GltfAttributes& attributes, int set) {
  std::vector<vec2> uvs = attributes.read<vec2>(fmt::format("TEXCOORD_{}", set));
  for (vec2& uv : uvs) uv.y = 1 - uv.y;
  return uvs;
}

std::vector<std::vector<Influences>> read_influences(GltfAttributes& attributes) {
  std::vector<std::vector<Influences>> lists;
  while (true) {
    const auto joints = attributes.read<vec4>(fmt::format("JOINTS_{}", lists.size()));
    const auto weights = attributes.read<vec4>(fmt::format("WEIGHTS_{}", lists.size()));
    if (joints.empty() || weights.empty()) return lists;
    std::vector<Influences>& list = lists.emplace_back(joints.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
      for (int k = 0; k < 4; ++k) {
        if (!(joints[i][k] >= 0 && joints[i][k] < 1e6F && std::isfinite(weights[i][k]))) continue;
        list[i].joints[k] = static_cast<std::uint32_t>(joints[i][k]);
        list[i].weights[k] = weights[i][k];
      }
    }
  }
}

MorphTarget read_target(const GltfJson& json, GltfAttributes& attributes, const Primitive& mesh,
                        const UvChoice& uvs) {
  const auto read_uv_offsets = [&](int set) {
    auto offsets = attributes.read_offsets<vec2>(json, fmt::format("TEXCOORD_{}", set));
    for (vec2& offset : offsets) offset.y = -offset.y;
    return offsets;
  };
  MorphTarget target{.positions = attributes.read_offsets<vec3>(json, "POSITION"),
                     .normals = attributes.read_offsets<vec3>(json, "NORMAL"),
                     .uvs = read_uv_offsets(uvs.first),
                     .uvs2 = read_uv_offsets(uvs.second),
                     .colors = attributes.read_offsets<vec4>(json, "COLOR_0")};
  if (!mesh.tangents.empty()) target.tangents = attributes.read_offsets<vec3>(json, "TANGENT");
  return target;
}

// A clip morphs a mesh whose UVs and colours have had its material applied, so the offsets need
// that too.
void apply_to_targets(const MaterialSource& material, Deformation& deformation) {
  const glm::dmat2 uv_transform(material.uv_choice().transform);
  vec4 factor = material.values.physical.base_color;
  if (material.values.alpha_mode == AlphaMode::opaque) factor.a = 0;
  for (MorphTarget& target : deformation.targets) {
    for (vec2& offset : target.uvs) offset = uv_transform * glm::dvec2(offset);
    for (vec4& offset : target.colors) offset *= factor;
  }
  deformation.has_srgb_colors = true;
}

}  // namespace

std::vector<Primitive> GltfMeshes::read(std::int64_t index, bool is_morphed) {
  return document_.with("meshes", index, [&](const GltfJson& mesh) {
    const std::vector<GltfJson> items = mesh["primitives"].items();
    std::vector<Primitive> primitives;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!items[i]["attributes"]["POSITION"]) continue;
      const std::string place = fmt::format("primitives[{}]", i);
      primitives.push_back(at_place(place, [&] { return read_primitive(items[i], is_morphed); }));
      primitives.back().name = mesh.name().empty() ? fmt::format("meshes[{}].{}", index, place)
                               : items.size() > 1  ? fmt::format("{}.{}", mesh.name(), place)
                                                   : mesh.name();
    }
    return primitives;
  });
}

Primitive GltfMeshes::read_primitive(const GltfJson& json, bool is_morphed) {
  const std::int64_t number = json["mode"].count_or(4);
  if (number > 6) throw InputError(fmt::format("there is no mode {}", number));
  Primitive mesh;
  mesh.material = materials_.use(material_under(json, variant_));
  GltfAttributes attributes(document_, json);
  auto mode = static_cast<GltfMode>(number);
  if (mode > GltfMode::triangles && attributes.has_draco_faces()) mode = GltfMode::triangles;
  if (mode == GltfMode::points) {
    mesh.topology = Topology::points;
    attributes.chosen = attributes.take_elements();
    check_element_count(elements_ += std::ssize(attributes.chosen));
  } else {
    mesh.topology = mode < GltfMode::triangles ? Topology::lines : Topology::triangles;
    mesh.indices = as_list(mode, attributes.take_elements());
    check_element_count(elements_ += mesh.element_count());
    attributes.chosen = renumbering_.apply(mesh.indices, attributes.positions().count);
  }
  const MaterialSource& material = materials_[*mesh.material];
  mesh.positions = attributes.positions().read<vec3>(attributes.chosen);
  mesh.normals = attributes.read<vec3>("NORMAL");
  mesh.is_faceted = mesh.normals.empty();
  mesh.trusts_normals = true;
  mesh.uvs = read_uvs(attributes, material.uv_choice().first);
  mesh.uvs2 = read_uvs(attributes, material.uv_choice().second);
  mesh.colors = attributes.read<vec4>("COLOR_0");
  if ((material.maps.contains(PbrRole::normal) || material.values.physical.anisotropy > 0) &&
      !mesh.normals.empty()) {
    mesh.tangents = attributes.read<vec4>("TANGENT");
  }
  mesh.deformation.influences = read_influences(attributes);
  for (const GltfJson& target : is_morphed ? json["targets"].items() : std::vector<GltfJson>()) {
    mesh.deformation.targets.push_back(read_target(target, attributes, mesh, material.uv_choice()));
  }
  if (document_.reading().options.clip) apply_to_targets(material, mesh.deformation);
  return mesh;
}

}  // namespace rc::models
