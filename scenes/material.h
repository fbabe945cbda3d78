#pragma once

#include <algorithm>
#include <optional>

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

// An object's material over that of a model's part, while loading.
struct SurfaceMaterial {
  Animated<MaterialFactors> factors;
  TextureSource* base_map = nullptr;
  TextureSource* height_map = nullptr;
  TextureSource* normal_map = nullptr;
  TextureSource* ramp_map = nullptr;
  TextureSource* sphere_map = nullptr;
  AlphaMode alpha_mode = AlphaMode::from_colors;
  float alpha_cutoff = 0.5F;
  bool overrides_diffuse = false;  // then it replaces the mesh's colours too
};

// `node` is the object's `material`, which overrides the file's key by key.
SurfaceMaterial read_material(const std::optional<Node>& node, const ModelMaterial& from_file,
                              TextureLibrary& textures);

}  // namespace rc
