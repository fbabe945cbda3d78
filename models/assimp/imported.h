// What the child makes of Assimp's scene, in values that a Channel can carry.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "models/assimp/import.h"

struct aiMaterial;
struct aiMesh;
struct aiScene;

namespace rc::models {

struct ImportedMap {
  enum class Kind { diffuse, emission, normal, bump, opacity, roughness, metallic, occlusion };

  struct Settings {
    Kind kind = Kind::diffuse;
    std::optional<std::uint32_t> embedded;
    std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat};
    int uv_set = 0;
    glm::dmat3 uv_transform{1};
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

  // As MaterialSource::uv_choice(), but by the first map alone.
  int uv_set() const { return maps.empty() ? 0 : maps[0].settings.uv_set; }
};

struct Imported {
  ModelSource source;  // without materials
  std::vector<ImportedMaterial> materials;
  std::vector<std::string> images;
  std::string error;
};

// Throws an InputError, also if the child crashes or hangs.
Imported import_in_child(AssimpFiles files);

// These run in the child, and throw InputError.
Imported run_assimp(const AssimpFiles& files);
ImportedMaterial copy_material(const aiMaterial& material, const aiScene& scene);
std::vector<Primitive> copy_mesh(const aiMesh& mesh,
                                 const std::vector<ImportedMaterial>& materials);
void copy_scene(const aiScene& scene, Imported& imported);

}  // namespace rc::models
