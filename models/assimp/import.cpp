#include "models/assimp/import.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "models/assimp/imported.h"

namespace rc::models {
namespace {

// These formats keep the paths of the author's machine, relative ones too.
std::string where_it_went(const std::string& name, const Reading& reading) {
  const auto found = find_side_file(reading.assets, name, reading.path, true);
  std::string tail = name;
  while (found && reading.assets.locate(tail, reading.path) != found &&
         tail.find_first_of("/\\") != tail.npos) {
    tail.erase(0, tail.find_first_of("/\\") + 1);
  }
  return tail;
}

void add_map(const ImportedMap& imported, const std::vector<FileBytes>& images,
             const Reading& reading, MaterialSource& source) {
  const auto& [kind, embedded, wrap, uv_set, uv_transform, has_more_layers] = imported.settings;
  MapSource map{.name = embedded ? fmt::format("images[{}]", *embedded)
                                 : where_it_went(imported.file, reading),
                .named_by = reading.path,
                .sampler = {.wrap = wrap},
                .uv_set = uv_set,
                .uv_transform = uv_transform};
  if (embedded) map.embedded = images.at(*embedded);
  if (has_more_layers) {
    source.warnings.push_back(
        fmt::format("the layers over {} are left out; bake them into one image", map.name));
  }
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
  if (file.roughness) values.physical.set_roughness(*file.roughness);
  values.physical.metallic = file.metallic.value_or(0);
  values.physical.unlit = file.is_unlit;
  source.derive_physical();
}

}  // namespace

ModelSource import_with_assimp(AssimpFiles files, const Reading& reading) {
  Imported imported = import_in_child(std::move(files));
  if (!imported.warning.empty()) reading.warnings.insert(imported.warning);
  std::vector<FileBytes> images;
  for (std::string& image : imported.images) images.emplace_back(std::move(image));
  for (const ImportedMaterial& material : imported.materials) {
    MaterialSource& source = imported.source.materials.emplace_back();
    source.values = {.number = imported.source.materials.size() - 1, .name = material.name};
    for (const ImportedMap& map : material.maps) add_map(map, images, reading, source);
    set_values(material.values, source);
  }
  return std::move(imported.source);
}

ModelSource read_with_assimp(FileBytes bytes, const Reading& reading) {
  AssimpFiles files(1);
  files[0] = {"model" + lower_case(reading.path.extension().native()), std::string(bytes.view())};
  bytes = {};
  return import_with_assimp(std::move(files), reading);
}

}  // namespace rc::models
