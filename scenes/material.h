#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "frame/lighting.h"
#include "scenes/animated.h"
#include "scenes/textures/texture_library.h"

namespace rc {

// The numbers of a material, at one time.
struct MaterialFactors : Material {
  float emboss = 0.01F;
  float bump_scale = 1;
  float roughness = 0.35F;
  std::optional<float> ior;
  std::optional<float> metallic;
  std::optional<dvec4> ramp_plane;
  bool flip_green = false;
  bool has_diffuse = false;  // some techniques have their own default for it
  bool shininess_is_the_files = true;

  // A model may be shinier than GL allows. If the scene asks for that, it is told so.
  Material for_fixed_function() const {
    Material material = static_cast<const Material&>(*this);
    if (shininess_is_the_files) material.shininess = std::min(shininess, 128.0F);
    return material;
  }
};

// The keys of a material that name textures.
RC_ENUM(MaterialMap, base_map, height_map, normal_map, ramp_map, sphere_map, metallic_roughness_map,
        occlusion_map, emission_map, transmission_map, thickness_map, iridescence_map,
        iridescence_thickness_map, anisotropy_map)

// Where a model keeps such a map, if only in the physical form of its material.
std::optional<PbrRole> physical_role(MaterialMap key);

// Whether, of all the techniques, only `pbr` reads this key of a material.
bool is_physical_key(std::string_view key);

// The key that a sampler's value names, unless the scene has a texture of that name.
std::optional<MaterialMap> material_map_named(std::string_view name,
                                              const TextureLibrary& textures);

// An object's material over that of a model's part, while loading.
struct PartMaterial {
  Animated<MaterialFactors> factors;
  Animated<PbrFactors> physical;  // the file's, with the scene's glass, iridescence and anisotropy
  std::vector<TextureSource*> maps;  // for each MaterialMap; null where it has none
  AlphaMode alpha_mode = AlphaMode::from_colors;
  float alpha_cutoff = 0.5F;
  bool overrides_diffuse = false;  // then it replaces the mesh's colours too

  std::shared_ptr<const ModelMaterial> file;  // never null
  std::vector<std::string_view> given_keys;   // by the scene

  // Of those that have a physical_role(), only the scene's are here.
  TextureSource* map(MaterialMap key) const { return maps[static_cast<std::size_t>(key)]; }
  TextureSource*& map(MaterialMap key) { return maps[static_cast<std::size_t>(key)]; }
  bool is_given(std::string_view key) const { return std::ranges::count(given_keys, key) > 0; }
};

// `node` is the object's `material`, which overrides the file's key by key.
PartMaterial read_material(const std::optional<Node>& node,
                           std::shared_ptr<const ModelMaterial> file, bool is_physical,
                           TextureLibrary& textures);

}  // namespace rc
