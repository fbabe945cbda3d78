#include "tests/models/fixture.h"

namespace rc::test {

TEST_CASE_METHOD(ModelFolder, "a large file that is cut short while it is read is an error") {
  constexpr int vertices = 300'000;
  write("a.bin", std::string(12 * vertices, '\1'));
  write("c.bin", std::string(12 * vertices, '\1'));
  int opened = 0;
  const auto cut_the_first = [&, first = std::filesystem::path()](const auto& file) mutable {
    if (file.extension() != ".bin") return;
    if (++opened == 1) first = file;
    if (opened == 2) resize_file(first, 100);
  };
  assets = Assets(path(), {.before_read = cut_the_first});
  CHECK_THAT(refusal("m.gltf", R"({"asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 300000, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5126, "count": 300000, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 3600000}, {"buffer": 1, "byteLength": 3600000}],
    "buffers": [{"uri": "a.bin", "byteLength": 3600000}, {"uri": "c.bin", "byteLength": 3600000}]})"),
             ContainsSubstring(".bin: changed while it was being read"));
}

TEST_CASE_METHOD(ModelFolder, "what a mapped file has lost reads as zeros") {
  const auto file = write("large", std::string(3 << 20, 'x'));
  const FileBytes bytes = FileBytes::open(file);
  resize_file(file, 1 << 20);
  CHECK(bytes.view().find('\0') == 1 << 20);
  CHECK(bytes.view().rfind('x') == (1 << 20) - 1);
}

}  // namespace rc::test
