// What the child makes of Assimp's scene, in values that a Channel can carry.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "models/assimp/facts.h"

struct aiMaterial;
struct aiMesh;
struct aiScene;

namespace rc::models {

using AssimpVersion = std::array<unsigned, 3>;

struct ImportedMap {
  enum class Kind { diffuse, emission, normal, bump, opacity, roughness, metallic, occlusion };

  struct Settings {
    Kind kind = Kind::diffuse;
    std::optional<std::uint32_t> embedded;
    std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};
    int uv_set = 0;
    glm::dmat3 uv_transform{1};
    bool has_more_layers = false;
  };

  std::string file;
  Settings settings;
};

struct ImportedMaterial {
  struct Values {
    std::optional<vec4> diffuse;
    std::optional<vec3> specular;
    std::optional<vec3> emission;
    std::optional<float> opacity;
    std::optional<float> shininess;
    std::optional<float> roughness;
    std::optional<float> metallic;
    bool is_unlit = false;
  };

  std::string name;
  Values values;
  std::vector<ImportedMap> maps;

  // As MaterialSource::uv_choice(), which has the maps in this order too.
  std::array<int, 2> uv_sets() const {
    const int first = maps.empty() ? 0 : maps[0].settings.uv_set;
    for (const ImportedMap& map : maps) {
      if (map.settings.uv_set != first) return {first, map.settings.uv_set};
    }
    return {first, first == 0 ? 1 : 0};
  }
};

struct Imported {
  ModelSource source;  // without materials
  std::vector<ImportedMaterial> materials;
  std::vector<std::string> images;
  std::string warning;
  std::string error;
};

// Throws an InputError, also if the child crashes or hangs.
Imported import_in_child(AssimpFiles files);

// These run in the child, and throw InputError.
Imported run_assimp(AssimpFiles files);
ImportedMaterial copy_material(const aiMaterial& material, const FileFacts& facts,
                               const std::vector<std::string>& image_names);
std::vector<Primitive> copy_mesh(const aiMesh& mesh, std::uint32_t material,
                                 const std::vector<ImportedMaterial>& materials);
void copy_scene(const aiScene& scene, const FileFacts& facts, const AssimpVersion& version,
                Imported& imported);

}  // namespace rc::models
