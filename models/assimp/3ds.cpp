// Assimp leaves out what a 3DS file hides, and numbers its meshes.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "models/assimp/facts.h"

namespace rc::models {
namespace {

enum class Chunk3ds : std::uint16_t {
  main = 0x4D4D,
  editor = 0x3D3D,
  object = 0x4000,
  hidden = 0x4010,
  mesh = 0x4100,
  keyframer = 0xB000,
  node = 0xB002,
  node_header = 0xB010,
  instance_name = 0xB011,
};

// The contents of the chunks at a path. Each has an id and a size, which counts those six bytes.
std::vector<std::string_view> chunks_in(std::string_view bytes,
                                        std::initializer_list<Chunk3ds> path) {
  std::vector<std::string_view> found{bytes};
  for (const Chunk3ds id : path) {
    for (std::string_view rest : std::exchange(found, {})) {
      while (rest.size() >= 6) {
        const auto size =
            std::clamp<std::size_t>(read_little_endian<std::uint32_t>(&rest[2]), 6, rest.size());
        if (read_little_endian<Chunk3ds>(rest.data()) == id)
          found.push_back(rest.substr(6, size - 6));
        rest.remove_prefix(size);
      }
    }
  }
  return found;
}

std::string take_3ds_name(std::string_view& bytes) {
  std::string name(bytes.substr(0, bytes.find('\0')));
  bytes.remove_prefix(std::min(name.size() + 1, bytes.size()));
  return name;
}

}  // namespace

FileFacts facts_of_3ds(std::string_view bytes) {
  FileFacts facts{FileFacts::Format::max_3ds};
  for (std::string_view object :
       chunks_in(bytes, {Chunk3ds::main, Chunk3ds::editor, Chunk3ds::object})) {
    const std::string name = take_3ds_name(object);
    if (chunks_in(object, {Chunk3ds::mesh}).empty()) continue;
    facts.meshes.emplace(
        std::to_string(facts.meshes.size()),
        NodeFacts{.name = name, .is_hidden = !chunks_in(object, {Chunk3ds::hidden}).empty()});
  }
  std::map<std::string, int> instances;
  for (const std::string_view node :
       chunks_in(bytes, {Chunk3ds::main, Chunk3ds::keyframer, Chunk3ds::node})) {
    for (std::string_view header : chunks_in(node, {Chunk3ds::node_header})) {
      std::string key = take_3ds_name(header);
      std::string name = key;
      for (std::string_view own : chunks_in(node, {Chunk3ds::instance_name}))
        name = take_3ds_name(own);
      if (key == "$$$DUMMY") {
        key = name;
      } else if (const int count = ++instances[key]; count > 1) {
        key += fmt::format("_inst_{}", count);
      }
      constexpr std::uint16_t hidden_flag = 0x800;
      facts.nodes.push_back(
          {key, name,
           header.size() >= 2 &&
               (read_little_endian<std::uint16_t>(header.data()) & hidden_flag) != 0});
    }
  }
  return facts;
}

}  // namespace rc::models
