#include "models/assimp/import.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/spelling.h"
#include "models/assimp/channel.h"
#include "models/assimp/imported.h"
#include "models/assimp/isolation.h"
#include "models/formats/text.h"

namespace rc {

void transfer(models::Channel& channel, ModelNode& node) {
  channel(node.parent, node.translation, node.rotation, node.scale, node.matrix, node.weights);
}

void transfer(models::Channel& channel, Track& track) {
  channel(track.node, track.property, track.keys, track.times, track.values);
}

void transfer(models::Channel& channel, Clip& clip) {
  channel(clip.name, clip.seconds, clip.tracks);
}

void transfer(models::Channel& channel, ModelCamera& camera) {
  channel(camera.name, camera.node, camera.fov, camera.ortho, camera.near, camera.far);
}

namespace models {

void transfer(Channel& channel, AssimpFile& file) { channel(file.name, file.bytes); }
void transfer(Channel& channel, MorphTarget& target) { channel(target.positions, target.normals); }
void transfer(Channel& channel, ImportedMap& map) { channel(map.file, map.settings); }

void transfer(Channel& channel, Primitive& mesh) {
  channel(mesh.positions, mesh.normals, mesh.uvs, mesh.uvs2, mesh.colors, mesh.indices,
          mesh.topology, mesh.name, mesh.material, mesh.polygon_sizes, mesh.deformation.influences,
          mesh.deformation.targets);
}

void transfer(Channel& channel, ImportedMaterial& material) {
  channel(material.name, material.values, material.maps);
}

void transfer(Channel& channel, Imported& imported) {
  Rig& rig = imported.source.rig;
  channel(imported.source.meshes, imported.source.placements, rig.nodes, rig.skins, rig.clips,
          rig.cameras, imported.materials, imported.images, imported.error);
}

namespace {

std::string serve_import(std::string request) {
  AssimpFiles files;
  Channel(std::move(request))(files);
  Imported imported;
  try {
    imported = run_assimp(files);
  } catch (const InputError& error) {
    imported.error = error.what();
  }
  Channel channel;
  channel(imported);
  return std::move(channel).take_bytes();
}

const IsolatedJob assimp_job("render-cube: Assimp", serve_import);

Imported import_in_child(AssimpFiles files) {
  Channel request;
  request(files);
  files = {};
  const std::string bytes = std::move(request).take_bytes();
  // Far more than a sound file needs, even a compressed one.
  const IsolatedJob::Limits limits{10 + (std::ssize(bytes) >> 18),
                                   (1 << 30) + 400 * std::ssize(bytes)};
  IsolatedJob::Result result = assimp_job.run(bytes, limits);
  const auto refuse = [](const std::string& what) {
    throw InputError(
        fmt::format("Assimp {}, so the file is probably damaged; export it again", what));
  };
  switch (result.outcome) {
    case IsolatedJob::Outcome::crashed: refuse("crashed on it"); break;
    case IsolatedJob::Outcome::timed_out:
      refuse(fmt::format("hung on it and was stopped after {} s", limits.cpu_seconds));
      break;
    case IsolatedJob::Outcome::out_of_memory:
      throw InputError("Assimp ran out of memory on it; decimate the model, or export it again");
    case IsolatedJob::Outcome::done: break;
  }
  Imported imported;
  Channel(std::move(result.reply))(imported);
  if (!imported.error.empty()) throw InputError(imported.error);
  return imported;
}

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

}  // namespace models
}  // namespace rc
