// Scenes around small models, for tests of what a model's own file decides.
#pragma once

#include <array>
#include <string>

#include "tests/scenes/fixture.h"

namespace rc::test {

// An OBJ of a square that fills the picture as `flat_card` does, with UVs from 0 to `tiles`.
struct ObjCard : SceneFile {
  explicit ObjCard(const std::string& material, int tiles = 1) : SceneFile(flat_card) {
    text.replace(text.find("\"plane\""), 7, R"({"file": "m.obj"})");
    write("m.mtl", "newmtl a\n" + material);
    write("m.obj", fmt::format("mtllib m.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                               "vt 0 0\nvt {0} 0\nvt {0} {0}\nvt 0 {0}\nf 1/1 2/2 3/3 4/4\n",
                               tiles));
  }
};

// A glTF whose meshes may use accessor 0, a triangle around the origin that faces +z, and whose
// clips may use 1 and 2, which move a node from x = 0 to x = 4 in half a second.
struct GltfTriangles : SceneFile {
  explicit GltfTriangles(std::string_view members)
      : SceneFile(R"({"image": {"size": [64, 64]}, "objects": [{"mesh": {"file": "m.gltf"}}]})") {
    const std::array<float, 17> floats{-1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 0.5, 0, 0, 0, 4, 0, 0};
    write("m.bin", std::string(reinterpret_cast<const char*>(floats.data()), sizeof floats));
    write("m.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, {},
      "buffers": [{{"uri": "m.bin", "byteLength": 68}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 68}}],
      "accessors": [
        {{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
        {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"}},
        {{"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"}}]}})",
                                members));
  }
};

}  // namespace rc::test
