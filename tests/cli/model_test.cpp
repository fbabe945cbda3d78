// From a model file to its pixels.
#include <fmt/format.h>

#include "tests/cli/shell.h"

namespace rc::test {
namespace {

// The corners of a square that faces +z, and its face.
std::string square(double z, double half_side = 1, double x = 0) {
  return fmt::format(
      "v {0} -{2} {3}\nv {1} -{2} {3}\nv {1} {2} {3}\nv {0} {2} {3}\nf -4 -3 -2 -1\n",
      x - half_side, x + half_side, half_side, z);
}

const std::string small_render = "render-cube --size 40x40 ";

}  // namespace

TEST_CASE_METHOD(Shell,
                 "a model's translucent parts are blended from back to front, from any side") {
  write("a.mtl", "newmtl red\nKd 1 0 0\nd 0.6\nnewmtl blue\nKd 0 0 1\nd 0.6\n");
  write("a.obj", "mtllib a.mtl\nusemtl red\n" + square(0.5) + "usemtl blue\n" + square(-0.5));
  succeed(small_render + "a.obj -t unlit --turntable 2 -o '#.png'");
  CHECK(picture("0.png").at(20, 20) == Rgba8(153, 0, 61, 255));
  CHECK(picture("1.png").at(20, 20) == Rgba8(61, 0, 153, 255));
}

TEST_CASE_METHOD(Shell, "a cut-out is solid above its cutoff, and clear below it") {
  // A triangle, whose corners are also its UVs.
  write("a.gltf", R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
    "materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "tex.png"}],
    "accessors": [{"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC3"},
                  {"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC2"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12}],
    "buffers": [{"byteLength": 36,
                 "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  const auto inside_with_alpha = [&](int alpha) {
    write("tex.png", plain_png({2, 2}, Rgba8(0, 200, 0, alpha)));
    succeed(small_render + "a.gltf -t unlit -D 'image.background=#00000000'");
    return picture("out.png").at(12, 28);
  };
  CHECK(inside_with_alpha(140) == Rgba8(0, 200, 0, 255));
  CHECK(inside_with_alpha(115) == Rgba8(0));
}

TEST_CASE_METHOD(Shell, "a scene's material overrides a model's, key by key") {
  write("a.mtl", "newmtl paint\nKa 0 0 0\nKd 1 0 0\nKs 0 0 0\nKe 0 0 0.4\n");
  write("a.obj", "mtllib a.mtl\nusemtl paint\n" + square(0));
  write("a.json", R"({"lights": [{"direction": [0, 0, -1]}],
                      "objects": [{"mesh": {"file": "a.obj"}, "material": {"diffuse": "#003300"}}]})");
  succeed(small_render + "a.json");
  CHECK(picture("out.png").at(20, 20) == Rgba8(0, 51, 102, 255));
}

TEST_CASE_METHOD(Shell, "a model gives the same picture at any scale or offset") {
  write("plain.obj", square(0));
  succeed(small_render + "plain.obj -o plain.png");
  for (const std::string& model : {square(0, 1e-12), square(0, 1e15), square(-4e9, 1, 7e9)}) {
    write("a.obj", model);
    succeed(small_render + "a.obj && render-cube compare plain.png out.png --tolerance 1");
  }
}

TEST_CASE_METHOD(Shell, "a model's text cannot send control characters to the terminal") {
  write("a.obj", "usemtl \x1b[2J\n" + square(0));
  expect(0, small_render + "a.obj", "defines \"\uFFFD[2J\"");
  write("a.obj", "v 0 0 \x1b[2J\n");
  expect(2, small_render + "a.obj", "\"\uFFFD[2J\" is not a finite number");
}

TEST_CASE_METHOD(Shell, "the awkward inputs give their stated pictures", "[.shared]") {
  succeed("ln -s '" + (shared_folder() / "inputs").string() + "' in");
  succeed(small_render + "in/clean.obj -t unlit");
  const Image card = picture("out.png");
  CHECK(card.at(12, 12) == Rgba8(255, 0, 0, 255));
  CHECK(card.at(28, 12) == Rgba8(0, 255, 0, 255));
  CHECK(card.at(12, 28) == Rgba8(0, 0, 255, 255));
  CHECK(card.at(28, 28) == Rgba8(255, 255, 0, 255));
  succeed("render-cube in/clean.obj -o clean.png");
  for (const char* name : {"backslash", "spaces", "negative", "some-normals"}) {
    succeed(fmt::format("render-cube in/{}.obj && render-cube compare clean.png out.png", name));
  }
  expect(2, "rm *.png; render-cube in/missing-texture.obj", "tex/nowhere.png");
  expect(2, "render-cube in/empty.obj", "no triangles");
  CHECK_FALSE(exists(path() / "out.png"));
}

}  // namespace rc::test
