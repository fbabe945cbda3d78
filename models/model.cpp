#include "models/model.h"

#include <algorithm>
#include <array>
#include <utility>

#include "models/geometry.h"
#include "models/import.h"
#include "models/maps.h"
#include "models/text.h"

namespace rc {
namespace models {
namespace {

struct Format {
  std::string_view extension;
  decltype(&prepare_obj) prepare;
};

constexpr std::array formats{Format{".obj", prepare_obj}, Format{".gltf", prepare_gltf},
                             Format{".glb", prepare_gltf}, Format{".ply", prepare_ply},
                             Format{".stl", prepare_stl}};

const Format* format_of(const std::filesystem::path& path) {
  const auto* found =
      std::ranges::find(formats, lower_case(path.extension().native()), &Format::extension);
  return found == formats.end() ? nullptr : found;
}

// For a file whose parts and materials only Assimp knows.
void adopt_imported_parts(Imported& imported, const std::filesystem::path& path,
                          ModelSource& source) {
  for (ImportedMaterial& material : imported.materials) {
    MaterialSource& adopted = source.materials.emplace_back();
    if (!material.texture_file.empty()) {
      adopted.base = {material.texture_file, path};
      material.diffuse = vec4(1);
    }
    if (!material.texture_bytes.empty()) {
      adopted.base->embedded =
          std::make_shared<const std::string>(std::move(material.texture_bytes));
    }
    adopted.values = {.ambient = material.diffuse, .diffuse = material.diffuse};
  }
  for (ImportedPlacement& placement : imported.placements) {
    const std::string name = std::exchange(placement.node, std::to_string(source.parts.size()));
    source.parts.push_back(
        {name, imported.meshes.at(placement.mesh).material, placement.transform});
  }
}

struct Placed {
  const PartSource* part;
  const Mesh* mesh;
};

// Checks each mesh once, however often it is placed.
std::vector<Placed> place_meshes(Imported& imported, const ModelSource& source,
                                 std::map<std::uint32_t, Mesh>& meshes) {
  std::vector<Placed> placed;
  std::int64_t triangles = 0;
  for (const ImportedPlacement& placement : imported.placements) {
    const PartSource& part =
        source.parts.at(source.parts.size() == 1 ? 0 : to_integer(placement.node));
    MeshData& data = imported.meshes.at(placement.mesh).data;
    if (!meshes.contains(placement.mesh) && data.indices.empty()) continue;
    if (!source.has_vertex_normals || !std::ranges::all_of(data.normals, is_finite<vec3>)) {
      data.normals.clear();
    }
    try {
      placed.push_back({&part, &meshes.try_emplace(placement.mesh, std::move(data)).first->second});
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}{}{}", part.name, part.name.empty() ? "" : ": ", error.what()));
    }
    check_triangle_count(triangles += std::ssize(placed.back().mesh->indices) / 3);
  }
  if (placed.empty()) refuse_no_triangles(!imported.placements.empty());
  return placed;
}

dvec3 common_origin(const std::vector<Placed>& placed) {
  std::vector<dvec3> corners;
  for (const auto& [part, mesh] : placed) {
    corners.emplace_back(part->transform * dvec4(mesh->bounds().lower, 1));
    corners.emplace_back(part->transform * dvec4(mesh->bounds().upper, 1));
  }
  return origin_of(corners);
}

MeshData finished_mesh(const Placed& placed, const dvec3& origin) {
  MeshData mesh = *placed.mesh;
  dmat4 transform = placed.part->transform;
  transform[3] -= dvec4(origin, 0);
  transform_mesh(mesh, transform);
  if (!std::ranges::all_of(mesh.positions, is_finite<vec3>)) {
    throw InputError(fmt::format("{}: its node's transform overflows", placed.part->name));
  }
  for (vec4& color : mesh.colors) color.a = placed.part->colors_lack_alpha ? 1 : color.a;
  return with_normals_and_welded(mesh);
}

// What a material does to its part's vertices.
void apply_material(const MaterialSource& source, ModelPart& part,
                    std::set<std::string>& warnings) {
  ModelMaterial& material = part.material;
  if (const MapSource* map = source.leading_map()) {
    for (vec2& uv : part.mesh.uvs) uv = map->uv_transform * dvec3(uv, 1);
    if (part.mesh.uvs.empty()) {
      warnings.insert(fmt::format("{} is left out where the mesh has no UVs", map->name));
      for (auto* slot : {&material.base_map, &material.height_map, &material.normal_map}) {
        slot->reset();
      }
    }
  }
  if (!material.diffuse) return;
  if (!part.mesh.colors.empty()) {
    for (vec4& color : part.mesh.colors) color *= *material.diffuse;
    material.diffuse.reset();
    material.ambient.reset();
  } else if (source.unlit) {
    material.emission = *material.diffuse;
    material.diffuse = vec4(0, 0, 0, material.diffuse->a);
    material.ambient = material.specular = vec3(0);
  }
}

Model assemble(ModelSource source, const std::filesystem::path& path, Assets& assets) {
  Imported imported = import_model(source);
  source.files.clear();
  if (source.parts.empty()) adopt_imported_parts(imported, path, source);
  std::map<std::uint32_t, Mesh> meshes;
  const std::vector<Placed> placed = place_meshes(imported, source, meshes);

  Model model{.origin = common_origin(placed)};
  std::set<std::string> warnings(source.warnings.begin(), source.warnings.end());
  MapLoader maps(assets, warnings);
  std::map<std::size_t, ModelMaterial> materials;
  for (const Placed& item : placed) {
    ModelPart& part = model.parts.emplace_back();
    part.name = item.part->name;
    part.mesh = finished_mesh(item, model.origin);
    if (const auto index = item.part->material) {
      const MaterialSource& material = source.materials.at(*index);
      if (!materials.contains(*index)) materials[*index] = maps.load(material);
      part.material = materials[*index];
      apply_material(material, part, warnings);
    }
  }
  for (const std::string& warning : warnings) {
    model.warnings.push_back(fmt::format("{}: {}", path.string(), warning));
  }
  return model;
}

}  // namespace
}  // namespace models

bool is_model_file(const std::filesystem::path& path) { return models::format_of(path) != nullptr; }

Model load_model(const std::filesystem::path& path, Assets& assets) {
  std::string bytes = assets.read(path);
  try {
    const models::Format* format = models::format_of(path);
    if (format == nullptr) throw InputError("a model must be .obj, .gltf, .glb, .ply or .stl");
    if (bytes.empty()) models::refuse_no_triangles(false);
    if (bytes.starts_with("version https://git-lfs")) {
      throw InputError("this is a Git LFS pointer, not the model; run `git lfs pull`");
    }
    return models::assemble(format->prepare(std::move(bytes), path, assets), path, assets);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace rc
