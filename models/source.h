// A model file made ready for Assimp.
//
// Assimp believes a header's counts, skips what it cannot parse, fills in material defaults that
// can't be told from the file's values, and composes transforms in floats. So each format is first
// checked and put in a plain form, and what Assimp would blur is read from the file itself.
#pragma once

#include <cstring>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/model.h"

namespace rc::models {

// An image that is not read unless some triangle uses it.
struct MapSource {
  std::string name;
  std::filesystem::path named_by;
  std::shared_ptr<const std::string> embedded;  // else `name` is a file's
  Sampler sampler;
  int uv_set = 0;
  glm::dmat3 uv_transform{1};
};

struct MaterialSource {
  ModelMaterial values;  // without its maps
  std::optional<MapSource> base;
  std::optional<MapSource> opacity;
  std::optional<MapSource> normal;
  std::optional<MapSource> bump;  // heights or normals: only its texels tell
  bool unlit = false;
  std::vector<std::string> warnings;

  // Call it last, with `values.emission` as the map's factor.
  void set_emission_map(MapSource map);

  // A part has one set of UVs, and this map chooses it.
  const MapSource* leading_map() const {
    for (const auto* map : {&base, &opacity, &normal, &bump}) {
      if (*map) return &**map;
    }
    return nullptr;
  }
};

struct PartSource {
  std::string name;
  std::optional<std::size_t> material;
  dmat4 transform{1};
  bool colors_lack_alpha = false;  // Assimp then reports an alpha of 0
};

struct ModelSource {
  std::string main_file;
  std::map<std::string, std::string> files;  // all that Assimp can open

  // Part i is the node that Assimp will call "i", and a lone part is the whole file. Without any,
  // Assimp's own account of materials and transforms is taken.
  std::vector<PartSource> parts;
  std::vector<MaterialSource> materials;

  bool has_vertex_normals = true;
  std::vector<std::string> warnings;
};

// These throw an InputError for the caller to put the model's path before.
ModelSource prepare_obj(std::string bytes, const std::filesystem::path& path, Assets& assets);
ModelSource prepare_gltf(std::string bytes, const std::filesystem::path& path, Assets& assets);
ModelSource prepare_ply(std::string bytes, const std::filesystem::path& path, Assets& assets);
ModelSource prepare_stl(std::string bytes, const std::filesystem::path& path, Assets& assets);

std::map<std::string, MaterialSource> read_mtl(std::string bytes,
                                               const std::filesystem::path& path);

// As Assets::find, but throws if there is no such file. `kind` is for the message.
std::filesystem::path find_side_file(std::string_view kind, std::string_view name,
                                     const std::filesystem::path& named_by);

template <class T>
double read_as_double(const char* little_endian) {
  T value;
  std::memcpy(&value, little_endian, sizeof(T));
  return value;
}

template <class T>
void append_bytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

void check_triangle_count(std::int64_t count);

[[noreturn]] void refuse_no_triangles(bool has_points_or_lines);

}  // namespace rc::models
