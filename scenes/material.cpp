#include "scenes/material.h"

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

}  // namespace

SurfaceMaterial read_material(const std::optional<Node>& node, const ModelMaterial& from_file,
                              TextureLibrary& textures) {
  SurfaceMaterial material = material_of(from_file, textures);
  if (!node) return material;

  MaterialFactors defaults = material.factors.initial();
  Fields given(*node);
  material.overrides_diffuse = given.find("diffuse").has_value();
  defaults.has_diffuse = defaults.has_diffuse || material.overrides_diffuse;
  defaults.shininess_is_the_files = !given.find("shininess");

  Section<MaterialFactors> section(*node, defaults);
  const auto read_map = [&](std::string_view key, TextureSource*& map) {
    const auto name = section.find(key);
    if (name) map = &textures.named_2d(*name);
    return name.has_value();
  };
  if (read_map("base_map", material.base_map) && material.alpha_mode == AlphaMode::opaque) {
    material.alpha_mode = AlphaMode::from_colors;
  }
  read_map("height_map", material.height_map);
  read_map("normal_map", material.normal_map);
  read_map("ramp_map", material.ramp_map);
  read_map("sphere_map", material.sphere_map);
  material.factors = section.field("ambient", &MaterialFactors::ambient, read_color)
                         .field("diffuse", &MaterialFactors::diffuse, read_color)
                         .field("specular", &MaterialFactors::specular, read_color)
                         .field("emission", &MaterialFactors::emission, read_color)
                         .field("shininess", &MaterialFactors::shininess, not_negative)
                         .field("ramp_plane", &MaterialFactors::ramp_plane, read_vec4)
                         .field("flip_green", &MaterialFactors::flip_green)
                         .field("emboss", &MaterialFactors::emboss, any_number)
                         .field("bump_scale", &MaterialFactors::bump_scale, any_number)
                         .field("roughness", &MaterialFactors::roughness, positive)
                         .field("ior", &MaterialFactors::ior, Range{.lowest = 1})
                         .finish();
  return material;
}

}  // namespace rc
