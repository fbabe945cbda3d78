// What a reader makes of a file: its meshes, materials and rig, as the file has them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/geometry.h"
#include "models/materials/material_source.h"
#include "models/meshes/steps.h"
#include "models/model.h"

namespace rc::models {

struct Reading {
  const std::filesystem::path& path;
  Assets& assets;
  const ModelOptions& options;
  Warnings& warnings;
};

struct Placement {
  std::uint32_t mesh = 0;
  Mounting mounting;
};

// Every index in it is in range, and every vertex is used.
struct ModelSource {
  std::vector<std::vector<Primitive>> meshes;
  std::vector<Placement> placements;
  std::vector<MaterialSource> materials;
  Rig rig;
  std::vector<std::string> variants;  // the chosen one has been applied

  // The positions are from `origin`.
  void set_only_mesh(std::vector<Primitive> primitives, const dvec3& origin);
};

// For a format without nodes. read(origin, extent) returns the primitives with their positions from
// `origin`, and adds the file's own to `extent`. It is called again if they lie far from zero.
template <class Read>
ModelSource read_only_mesh(Read read) {
  Extent extent;
  std::vector<Primitive> primitives = read(dvec3(0), extent);
  const dvec3 origin = extent.origin();
  if (origin != dvec3(0)) {
    primitives.clear();
    primitives = read(origin, extent);
  }
  ModelSource source;
  source.set_only_mesh(std::move(primitives), origin);
  return source;
}

// The readers throw an InputError for the caller to put the model's path before.
using Reader = ModelSource(FileBytes, const Reading&);
Reader read_obj, read_ply, read_stl, read_off, read_xyz, read_3mf, read_gltf, read_with_assimp;

// For files_named_by_model().
using FileFinder = std::vector<std::filesystem::path>(const std::filesystem::path&,
                                                      const AssetRules&);
FileFinder files_of_obj, files_of_gltf, files_of_ply, files_of_fbx, files_of_collada, files_of_3ds;

Model assemble(ModelSource source, const Reading& reading);

// As Assets::locate. An absolute path is one on the author's machine, so unless it may be read, its
// tails are tried too. With `has_tails`, so are a relative one's.
std::optional<std::filesystem::path> find_side_file(Assets& assets, std::string_view name,
                                                    const std::filesystem::path& named_by,
                                                    bool has_tails = false);

std::string without_percent_escapes(std::string_view uri);

// "a.mtl names the texture "b.png", which does not exist". The model's own name is left out, since
// every message starts with it.
std::string missing_file_text(std::string_view kind, std::string_view name,
                              const std::filesystem::path& named_by, const Reading& reading);

// What the options ask for, if they do. Each throws an InputError that lists what there is.
std::optional<std::size_t> chosen_clip(const std::vector<Clip>& clips, const ModelOptions& options);
std::optional<std::size_t> chosen_variant(const std::vector<std::string>& names,
                                          const ModelOptions& options);

// Of triangles, lines and points together.
void check_element_count(std::int64_t count);
void check_part_count(std::int64_t count);

[[noreturn]] void refuse_empty_model();
[[noreturn]] void refuse_short_file();

}  // namespace rc::models
