#include "models/assimp/import.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "models/assimp/imported.h"
#include "models/formats/text.h"

namespace rc::models {
namespace {

// These formats keep the paths of the author's machine, relative ones too.
std::string where_it_went(const std::string& name, const Reading& reading) {
  for (std::size_t cut = 0; cut != std::string::npos; cut = name.find_first_of("/\\", cut + 1)) {
    std::string tail = name.substr(cut == 0 ? 0 : cut + 1);
    if (find_side_file(reading.assets, tail, reading.path)) return tail;
  }
  return name;
}

void add_map(const ImportedMap& imported, const std::vector<FileBytes>& images,
             const Reading& reading, MaterialSource& source) {
  const auto& [kind, embedded, wrap, uv_set, uv_transform] = imported.settings;
  MapSource map{.name = embedded ? fmt::format("images[{}]", *embedded)
                                 : where_it_went(imported.file, reading),
                .named_by = reading.path,
                .sampler = {.wrap = wrap},
                .uv_set = uv_set,
                .uv_transform = uv_transform};
  if (embedded) map.embedded = images.at(*embedded);
  switch (kind) {
    case ImportedMap::Kind::diffuse: return source.set(PbrRole::base, map);
    case ImportedMap::Kind::emission: return source.set(PbrRole::emission, map);
    case ImportedMap::Kind::normal: return source.set(PbrRole::normal, map);
    case ImportedMap::Kind::occlusion: return source.set(PbrRole::occlusion, map);
    case ImportedMap::Kind::bump: source.bump = map; break;
    case ImportedMap::Kind::opacity: source.opacity = map; break;
    case ImportedMap::Kind::roughness: source.roughness = map; break;
    case ImportedMap::Kind::metallic: source.metallic = map; break;
  }
}

// Assimp makes up a grey material where a file has none. Opacity is a value of its own in these
// formats, so a colour's alpha is often left at 0.
void forget_defaults(ImportedMaterial& material) {
  if (material.name == "DefaultMaterial" || material.name == "%%%DEFAULT") material.values = {};
  if (std::optional<vec4>& color = material.values.diffuse; color && color->a == 0) color->a = 1;
}

// Assimp reads only UTF-8, and no number that a space parts from the tag before it.
std::string plain_collada(const FileBytes& bytes) {
  const FileBytes text = to_utf8(bytes);
  std::string plain;
  plain.reserve(text.view().size());
  for (const char c : text.view()) {
    if (!is_space(c) || !plain.ends_with('>')) plain += c;
  }
  return plain;
}

// In all of these formats a map takes the place of its colour.
void set_values(const ImportedMaterial::Values& file, MaterialSource& source) {
  ModelMaterial& values = source.values;
  values.diffuse = source.maps.contains(PbrRole::base) ? vec4(1) : file.diffuse;
  if (file.opacity && !source.opacity) {
    // Exporters disagree on which way it runs, but none means that the surface is invisible.
    const float opacity = *file.opacity > 0 ? std::min(*file.opacity, 1.0F) : 1;
    if (opacity < 1) values.diffuse = vec4(vec3(values.diffuse.value_or(vec4(0.8F))), opacity);
  }
  if (values.diffuse) values.ambient = *values.diffuse;
  // A wide highlight is dimmer, as its energy would make it. Exporters pair white with any
  // exponent.
  if (file.specular)
    values.specular = *file.specular * std::min(file.shininess.value_or(32) / 32, 1.0F);
  values.shininess = file.shininess;
  values.emission = source.maps.contains(PbrRole::emission) ? vec3(1) : file.emission;
  values.physical.roughness = file.roughness;
  values.physical.metallic = file.metallic.value_or(0);
  values.physical.unlit = file.is_unlit;
  source.derive_physical();
}

}  // namespace

ModelSource import_with_assimp(AssimpFiles files, const Reading& reading) {
  const bool has_own_shaders = files[0].name.ends_with(".gltf");
  Imported imported = import_in_child(std::move(files));
  std::vector<FileBytes> images;
  for (std::string& image : imported.images) images.emplace_back(std::move(image));
  for (ImportedMaterial& material : imported.materials) {
    MaterialSource& source = imported.source.materials.emplace_back();
    source.values = {.number = imported.source.materials.size() - 1, .name = material.name};
    if (has_own_shaders) {  // which alone know what the other values mean
      material.values = {material.values.diffuse.value_or(vec4(1))};
      std::erase_if(material.maps,
                    [](auto& map) { return map.settings.kind != ImportedMap::Kind::diffuse; });
    }
    if (!has_own_shaders) forget_defaults(material);
    for (const ImportedMap& map : material.maps) add_map(map, images, reading, source);
    set_values(material.values, source);
  }
  return std::move(imported.source);
}

ModelSource read_with_assimp(FileBytes bytes, const Reading& reading) {
  const std::string extension = lower_case(reading.path.extension().native());
  AssimpFiles files(1);
  files[0] = {"model" + extension,
              extension == ".dae" ? plain_collada(bytes) : std::string(bytes.view())};
  bytes = {};
  return import_with_assimp(std::move(files), reading);
}

}  // namespace rc::models
