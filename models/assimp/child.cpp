// The files' way to the process that runs Assimp, and the model's way back.
#include <fmt/format.h>

#include "base/errors.h"
#include "models/assimp/channel.h"
#include "models/assimp/imported.h"
#include "models/assimp/isolation.h"

namespace rc {

void transfer(models::Channel& channel, ModelNode& node) {
  channel(node.parent, node.translation, node.rotation, node.scale, node.matrix, node.weights,
          node.name);
}

void transfer(models::Channel& channel, Track& track) {
  channel(track.node, track.property, track.keys, track.times, track.values);
}

void transfer(models::Channel& channel, Clip& clip) {
  channel(clip.name, clip.seconds, clip.tracks);
}

void transfer(models::Channel& channel, ModelCamera& camera) {
  channel(camera.name, camera.node, camera.fov, camera.ortho, camera.near, camera.far,
          camera.spans_width);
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
          rig.cameras, imported.materials, imported.images, imported.warning, imported.error);
}

namespace {

std::string serve_import(std::string request) {
  AssimpFiles files;
  Channel(std::move(request))(files);
  Imported imported;
  try {
    imported = run_assimp(std::move(files));
  } catch (const InputError& error) {
    imported.error = error.what();
  }
  Channel channel;
  channel(imported);
  return std::move(channel).take_bytes();
}

const IsolatedJob assimp_job("render-cube: Assimp", serve_import);

}  // namespace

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

}  // namespace models
}  // namespace rc
