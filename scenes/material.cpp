#include "scenes/material.h"

#include <array>

#include "scenes/read/values.h"

namespace rc {
namespace {

MaterialFactors factors_of(const ModelMaterial& file) {
  MaterialFactors factors;
  factors.ambient = file.ambient.value_or(factors.ambient);
  factors.diffuse = file.diffuse.value_or(factors.diffuse);
  factors.specular = file.specular.value_or(factors.specular);
  factors.emission = file.emission.value_or(factors.emission);
  factors.shininess = file.shininess.value_or(factors.shininess);
  factors.roughness = file.roughness.value_or(factors.roughness);
  factors.bump_scale = file.bump_scale.value_or(factors.bump_scale);
  factors.flip_green = file.flip_green;
  factors.has_diffuse = file.diffuse.has_value();
  if (file.alpha_mode == AlphaMode::opaque) factors.diffuse.a = 1;
  return factors;
}

SurfaceMaterial material_of(const ModelMaterial& file, TextureLibrary& textures) {
  const auto source = [&](const std::optional<ModelMap>& map) {
    return map ? &textures.of_model(*map) : nullptr;
  };
  return {.factors = factors_of(file),
          .base_map = source(file.base_map),
          .height_map = source(file.height_map),
          .normal_map = source(file.normal_map),
          .alpha_mode = file.alpha_mode,
          .alpha_cutoff = file.alpha_cutoff};
}

// In the order of MaterialMap.
constexpr std::array map_members{
    &SurfaceMaterial::base_map,      &SurfaceMaterial::height_map,
    &SurfaceMaterial::normal_map,    &SurfaceMaterial::ramp_map,
    &SurfaceMaterial::sphere_map,    &SurfaceMaterial::metallic_roughness_map,
    &SurfaceMaterial::occlusion_map, &SurfaceMaterial::emission_map};

}  // namespace

std::optional<PbrRole> physical_role(MaterialMap key) {
  switch (key) {
    case MaterialMap::metallic_roughness_map: return PbrRole::metallic_roughness;
    case MaterialMap::occlusion_map: return PbrRole::occlusion;
    case MaterialMap::emission_map: return PbrRole::emission;
    default: return std::nullopt;
  }
}

TextureSource* SurfaceMaterial::map(MaterialMap key) const {
  return this->*map_members[static_cast<std::size_t>(key)];
}

SurfaceMaterial read_material(const std::optional<Node>& node,
                              std::shared_ptr<const ModelMaterial> file, bool is_physical,
                              TextureLibrary& textures) {
  SurfaceMaterial material = material_of(*file, textures);
  material.file = std::move(file);
  if (!node) return material;

  MaterialFactors defaults = material.factors.initial();
  Fields given(*node);
  material.overrides_diffuse = given.find("diffuse").has_value();
  defaults.has_diffuse = defaults.has_diffuse || material.overrides_diffuse;
  defaults.shininess_is_the_files = !given.find("shininess");

  for (const auto& [key, value] : node->members()) {
    if (!key.ends_with("_map")) material.given_keys.push_back(key);
  }

  Section<MaterialFactors> section(*node, defaults);
  for (std::size_t i = 0; i < map_members.size(); ++i) {
    const auto name = section.find(names_of<MaterialMap>()[i]);
    if (!name) continue;
    TextureSource& source = textures.named_2d(*name);
    if (!textures.is_missing(*name)) {
      material.*map_members[i] = &source;
      material.given_keys.push_back(names_of<MaterialMap>()[i]);
    } else if (material.height_map == nullptr) {  // bumps that are missing are flat
      const auto key = static_cast<MaterialMap>(i);
      if (key == MaterialMap::height_map || key == MaterialMap::normal_map)
        material.height_map = &source;
    }
  }
  if (material.is_given("base_map") && material.alpha_mode == AlphaMode::opaque) {
    material.alpha_mode = AlphaMode::from_colors;
  }
  material.factors =
      section.field("ambient", &MaterialFactors::ambient, read_color)
          .field("diffuse", &MaterialFactors::diffuse, read_color)
          .field("specular", &MaterialFactors::specular, read_color)
          .field("emission", &MaterialFactors::emission, read_color)
          .field("shininess", &MaterialFactors::shininess, not_negative)
          .field("ramp_plane", &MaterialFactors::ramp_plane, read_vec4)
          .field("flip_green", &MaterialFactors::flip_green)
          .field("emboss", &MaterialFactors::emboss, any_number)
          .field("bump_scale", &MaterialFactors::bump_scale, any_number)
          .field("roughness", &MaterialFactors::roughness, is_physical ? zero_to_one : positive)
          .field("metallic", &MaterialFactors::metallic, zero_to_one)
          .field("ior", &MaterialFactors::ior, Range{.lowest = 1})
          .finish();
  return material;
}

}  // namespace rc
