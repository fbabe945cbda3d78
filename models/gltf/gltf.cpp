// glTF 2.0 and GLB.
#include <algorithm>
#include <array>

#include "models/assimp/import.h"
#include "models/formats/text.h"
#include "models/gltf/meshes.h"
#include "models/gltf/rig.h"

namespace rc::models {
namespace {

// Those that are read, and those that have no bearing on a picture.
constexpr auto known_extensions =
    std::to_array<std::string_view>({"EXT_mesh_gpu_instancing",
                                     "EXT_meshopt_compression",
                                     "EXT_texture_webp",
                                     "KHR_draco_mesh_compression",
                                     "KHR_lights_punctual",
                                     "KHR_materials_anisotropy",
                                     "KHR_materials_clearcoat",
                                     "KHR_materials_dispersion",
                                     "KHR_materials_emissive_strength",
                                     "KHR_materials_ior",
                                     "KHR_materials_iridescence",
                                     "KHR_materials_pbrSpecularGlossiness",
                                     "KHR_materials_sheen",
                                     "KHR_materials_specular",
                                     "KHR_materials_transmission",
                                     "KHR_materials_unlit",
                                     "KHR_materials_variants",
                                     "KHR_materials_volume",
                                     "KHR_mesh_quantization",
                                     "KHR_node_visibility",
                                     "KHR_texture_transform",
                                     "KHR_xmp",
                                     "KHR_xmp_json_ld",
                                     "MSFT_texture_dds"});

// A model is still worth seeing without an extension of its materials. Without another one that it
// requires, even its shape may be wrong.
void check_extensions(const GltfJson& json, const Reading& reading) {
  const bool needs_images =
      reading.options.maps != MapChoice::none && !reading.assets.rules().allow_missing;
  Warnings unknown;
  for (const bool is_required : {true, false}) {
    for (const GltfJson& item :
         json[is_required ? "extensionsRequired" : "extensionsUsed"].items()) {
      const std::string& name = item.string();
      if (std::ranges::count(known_extensions, name) > 0 || !unknown.insert(name).second) continue;
      const bool is_a_look =
          name.starts_with("KHR_materials_") || name.starts_with("KHR_technique");
      const bool is_an_image = name.find("_texture_") != name.npos;
      if (is_required && !is_a_look && (!is_an_image || needs_images)) {
        throw InputError(fmt::format(
            "{} is not supported; export the model {}", name,
            is_an_image
                ? "with PNG or JPEG textures, or give --allow-missing to draw it without them"
                : "without it"));
      }
      reading.warnings.insert(fmt::format("{} is not applied{}", name,
                                          is_required ? ", though the file requires it" : ""));
    }
  }
}

// glTF 1.0 is left to Assimp, once its buffers are at hand.
ModelSource read_first_version(const FileBytes& bytes, const GltfDocument& document) {
  AssimpFiles files{{"model.gltf", std::string(to_utf8(bytes).view())}};
  for (const GltfJson& buffer : document.json()["buffers"].items()) {
    const std::string& uri = buffer["uri"].string();
    if (!uri.starts_with("data:"))
      files.push_back({uri, std::string(document.read_uri(uri).view())});
  }
  return import_with_assimp(std::move(files), document.reading());
}

}  // namespace

ModelSource read_gltf(FileBytes bytes, const Reading& reading) {
  if (bytes.view().starts_with("glTF\1")) return read_with_assimp(std::move(bytes), reading);
  GltfDocument document(bytes, reading);
  if (document.json()["meshes"].is_object()) return read_first_version(bytes, document);
  bytes = {};
  check_extensions(document.json(), reading);
  ModelSource source;
  GltfRig rig(document, source.rig);
  GltfMaterials materials(document, source.materials);
  document.optionally("KHR_materials_variants", [&] {
    const GltfJson variants = document.json()["extensions"]["KHR_materials_variants"]["variants"];
    for (const GltfJson& variant : variants.items()) source.variants.push_back(variant.name());
  });
  GltfMeshes meshes(document, materials, chosen_variant(source.variants, reading.options));
  std::map<std::pair<std::int64_t, bool>, std::uint32_t> mesh_numbers;
  for (const GltfRig::MeshNode& placed : rig.mesh_nodes()) {
    const std::vector<double>& weights = source.rig.nodes[placed.node].weights;
    const bool is_morphed =
        reading.options.clip || std::ranges::any_of(weights, [](double w) { return w != 0; });
    document.with("nodes", placed.index, [&](const GltfJson& node) {
      const std::int64_t index = node["mesh"].count();
      const auto [mesh, is_new] =
          mesh_numbers.try_emplace({index, is_morphed}, source.meshes.size());
      if (is_new) source.meshes.push_back(meshes.read(index, is_morphed));
      for (const Mounting& mounting : rig.mountings_of(node, placed.node)) {
        source.placements.push_back({mesh->second, mounting});
      }
      check_part_count(std::ssize(source.placements));
    });
  }
  return source;
}

}  // namespace rc::models
