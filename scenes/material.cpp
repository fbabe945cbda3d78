#include "scenes/material.h"

#include "scenes/read/values.h"

namespace rc {
namespace {

Finish finish_of(const ModelMaterial& file) {
  Finish finish;
  finish.ambient = file.ambient.value_or(finish.ambient);
  finish.diffuse = file.diffuse.value_or(finish.diffuse);
  finish.specular = file.specular.value_or(finish.specular);
  finish.emission = file.emission.value_or(finish.emission);
  finish.shininess = file.shininess.value_or(finish.shininess);
  finish.roughness = file.roughness.value_or(finish.roughness);
  finish.bump_scale = file.bump_scale.value_or(finish.bump_scale);
  finish.flip_green = file.flip_green;
  finish.has_diffuse = file.diffuse.has_value();
  if (file.alpha_mode == AlphaMode::opaque) finish.diffuse.a = 1;
  return finish;
}

SurfaceMaterial material_of(const ModelMaterial& file, TextureLibrary& textures) {
  const auto source = [&](const std::optional<ModelMap>& map) {
    return map ? &textures.of_model(*map) : nullptr;
  };
  return {.finish = finish_of(file),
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

  Finish defaults = material.finish.initial();
  Fields given(*node);
  material.overrides_diffuse = given.find("diffuse").has_value();
  defaults.has_diffuse = defaults.has_diffuse || material.overrides_diffuse;
  defaults.shininess_is_the_files = !given.find("shininess");

  Section<Finish> section(*node, defaults);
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
  material.finish = section.field("ambient", &Finish::ambient, read_color)
                        .field("diffuse", &Finish::diffuse, read_color)
                        .field("specular", &Finish::specular, read_color)
                        .field("emission", &Finish::emission, read_color)
                        .field("shininess", &Finish::shininess, not_negative)
                        .field("ramp_plane", &Finish::ramp_plane, read_vec4)
                        .field("flip_green", &Finish::flip_green)
                        .field("emboss", &Finish::emboss, any_number)
                        .field("bump_scale", &Finish::bump_scale, any_number)
                        .field("roughness", &Finish::roughness, positive)
                        .field("ior", &Finish::ior, Range{.lowest = 1})
                        .finish();
  return material;
}

}  // namespace rc
