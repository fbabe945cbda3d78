// A material as a reader finds it, before any image is read.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/file_bytes.h"
#include "models/material.h"

namespace rc::models {

// The first four are in a texel's order.
enum class ImageChannel { red, green, blue, alpha, luminance };

struct MapSource {
  std::string name;
  std::filesystem::path named_by;
  std::optional<FileBytes> embedded;  // else `name` is a file's
  Sampler sampler;
  int uv_set = 0;  // among the file's
  glm::dmat3 uv_transform{1};
  float scale = 1;                      // of a normal map's slopes, or of glossiness
  std::optional<ImageChannel> channel;  // where the map is of one number, and the file says which
  float bias = 0;                       // a value is bias + gain * the image's
  float gain = 1;
};

// Which of the file's sets of UVs a mesh takes.
struct UvChoice {
  int first = 0;
  int second = 1;
  glm::dmat3 transform{1};  // is applied to the first
};

struct MaterialSource {
  ModelMaterial values;  // without its maps; with an emission map, `emission` is that map's factor
  std::map<PbrRole, MapSource> maps;

  // Those that have no role as they are.
  std::optional<MapSource> opacity;
  std::optional<MapSource> bump;  // heights or normals: only its texels tell
  std::optional<MapSource> roughness;
  std::optional<MapSource> metallic;
  std::optional<MapSource> glossiness;  // in alpha

  bool has_linear_colors = false;     // at the vertices of its meshes
  std::vector<std::string> warnings;  // if it is used

  const MapSource* find(PbrRole role) const;
  void set(PbrRole role, std::optional<MapSource> map);

  // Scans are often saved as a black surface that glows with the photograph. The classic techniques
  // draw that as an unlit base map.
  bool only_glows() const;
  const MapSource* classic_base() const;

  // The classic techniques have one set of UVs, so the first of their maps chooses it.
  UvChoice uv_choice() const;

  // For the formats that have no physical material: makes one from the classic values.
  void derive_physical();
};

}  // namespace rc::models
