// 3DS and glTF 1.0.
#include "models/source.h"
#include "tests/models/fixture.h"

namespace rc::test {
namespace {

std::string chunk_3ds(std::uint16_t id, const std::string& content) {
  return bytes_of(id, static_cast<int>(content.size() + 6)) + content;
}

std::string object_3ds(const std::string& name, const std::string& flags = "") {
  using Word3ds = std::uint16_t;
  const std::string mesh =
      chunk_3ds(0x4110, bytes_of(Word3ds{3}, vec3(0), vec3(1, 0, 0), vec3(0, 0, 1))) +
      chunk_3ds(0x4120, bytes_of(Word3ds{1}, Word3ds{0}, Word3ds{1}, Word3ds{2}, Word3ds{0}));
  return chunk_3ds(0x4000, name + '\0' + flags + chunk_3ds(0x4100, mesh));
}

std::string node_3ds(const std::string& name, std::uint16_t flags) {
  return chunk_3ds(
      0xB002, chunk_3ds(0xB010, name + '\0' + bytes_of(flags, std::int16_t{0}, std::int16_t{-1})));
}

constexpr std::string_view first_gltf = R"({"asset": {"version": "1.0"},
    "scene": "s", "scenes": {"s": {"nodes": ["n", "c"]}},
    "nodes": {"n": {"name": "sail", "meshes": ["m"], "translation": [5, 0, 0], "scale": [2, 2, 2]},
              "c": {"camera": "flat"}},
    "cameras": {"flat": {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 3}}},
    "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}, "mode": 4}]}},
    "accessors": {"a": {"bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
    "bufferViews": {"v": {"buffer": "binary_glTF", "byteOffset": 0, "byteLength": 36}},
    "buffers": {"binary_glTF": {"uri": "a.bin", "byteLength": 36}}})";

}  // namespace

TEST_CASE("a 3DS object has its name, and may be hidden by itself or by its node") {
  const auto only_name = [](const std::string& content) {
    const Model model = ModelFolder().load("a.3ds", chunk_3ds(0x4D4D, content));
    REQUIRE(model.parts.size() == 1);
    CHECK(model.rig.nodes[model.parts[0].mounting.node].name == model.parts[0].name);
    return model.parts[0].name;
  };
  CHECK(only_name(chunk_3ds(0x3D3D, object_3ds("a", chunk_3ds(0x4010, "")) + object_3ds("b"))) ==
        "b");
  CHECK(only_name(chunk_3ds(0x3D3D, object_3ds("a") + object_3ds("b")) +
                  chunk_3ds(0xB000, node_3ds("a", 0) + node_3ds("b", 0x800))) == "a");
}

TEST_CASE("glTF 1.0 has names, cameras and transforms, in its binary form too") {
  const auto check = [](const Model& model) {
    const ModelPart& part = model.parts.at(0);
    CHECK(model.rig.nodes[part.mounting.node].name == "sail");
    CHECK(part.mesh->bounds().upper == vec3(7, 2, 0));
    CHECK(model.rig.cameras.at(0).ortho == 3);
  };
  ModelFolder folder;
  const std::string body = bytes_of(vec3(0), vec3(1, 0, 0), vec3(0, 1, 0));
  folder.write("a.bin", body);
  check(folder.load("a.gltf", first_gltf));

  const int size = first_gltf.size();
  const FileBytes binary("glTF" + bytes_of(1, 20 + size + 36, size, 0) + std::string(first_gltf) +
                         body);
  const std::filesystem::path path = "a.glb";
  models::Warnings warnings;
  const models::Reading reading{path, folder.assets, folder.options, warnings};
  check(models::assemble(models::read_with_assimp(binary, reading), reading));
}

}  // namespace rc::test
