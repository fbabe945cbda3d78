// Of glTF 1.0, Assimp misreads cameras, applies a node's translation first instead of last, and
// cannot open the binary form.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <numbers>

#include "base/errors.h"
#include "models/assimp/facts.h"
#include "models/posing.h"

namespace rc::models {
namespace {

using Gltf1 = nlohmann::json;

// KHR_binary_glTF: 20 bytes of header, the JSON, and a body, which becomes a file of its own.
Gltf1 unpack_binary_gltf(AssimpFiles& files, FileFacts& facts) {
  const std::string bytes = std::move(files[0].bytes);
  if (bytes.size() < 20) refuse_short_file();
  const std::size_t size = read_little_endian<std::uint32_t>(&bytes[12]);
  if (std::max<std::size_t>(20 + size, read_little_endian<std::uint32_t>(&bytes[8])) > bytes.size())
    refuse_short_file();
  Gltf1 json = Gltf1::parse(bytes.substr(20, size));
  const std::string& body = files.emplace_back(AssimpFile{"body", bytes.substr(20 + size)}).bytes;
  for (const char* id : {"binary_glTF", "KHR_binary_glTF"}) {
    if (json["buffers"].contains(id))
      json["buffers"][id] = {{"uri", "body"}, {"byteLength", body.size()}};
  }
  for (const auto& image : json["images"].items()) {
    const Gltf1 place = image.value()["extensions"]["KHR_binary_glTF"]["bufferView"];
    if (place.is_null()) continue;
    const Gltf1& view = json["bufferViews"].at(place.get<std::string>());
    const std::size_t offset = std::min(view.value("byteOffset", std::size_t{0}), body.size());
    facts.images[image.key()] = body.substr(offset, view.at("byteLength").get<std::size_t>());
    image.value() = {{"uri", image.key()}};
  }
  json.erase("extensionsUsed");
  files[0].name = "model.gltf";
  return json;
}

ModelCamera to_gltf1_camera(const Gltf1& camera) {
  if (camera.at("type") == "orthographic") {
    return {.ortho = camera.at("orthographic").at("ymag").get<double>()};
  }
  return {.fov = camera.at("perspective").at("yfov").get<double>() * 180 / std::numbers::pi};
}

std::vector<double> gltf1_matrix(const Gltf1& node) {
  const auto t = node.value("translation", std::array<double, 3>{});
  const auto r = node.value("rotation", std::array<double, 4>{0, 0, 0, 1});
  const auto s = node.value("scale", std::array<double, 3>{1, 1, 1});
  const dmat4 matrix = local_transform({.translation = {t[0], t[1], t[2]},
                                        .rotation = {r[0], r[1], r[2], r[3]},
                                        .scale = {s[0], s[1], s[2]}});
  std::vector<double> numbers(16);
  for (int i = 0; i < 16; ++i) numbers[i] = matrix[i / 4][i % 4];
  return numbers;
}

}  // namespace

FileFacts prepare_gltf(AssimpFiles& files) try {
  FileFacts facts{FileFacts::Format::gltf};
  Gltf1 json = files[0].bytes.starts_with("glTF") ? unpack_binary_gltf(files, facts)
                                                  : Gltf1::parse(files[0].bytes);
  for (const auto& item : json["nodes"].items()) {
    Gltf1& node = item.value();
    NodeFacts& own =
        facts.nodes.emplace_back(NodeFacts{item.key(), node.value("name", item.key())});
    if (node.contains("camera")) {
      own.camera = to_gltf1_camera(json["cameras"].at(node["camera"].get<std::string>()));
    }
    node.erase("camera");
    if (!node.contains("matrix")) node["matrix"] = gltf1_matrix(node);
  }
  files[0].bytes = json.dump();
  return facts;
} catch (const Gltf1::exception& error) {
  throw InputError(std::string("this is no sound glTF 1.0; export it again: ") + error.what());
}

}  // namespace rc::models
