// What info says, and whether the targets and backends that it lists are as it says.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"
#include "tests/support/gl_backends.h"

namespace rc::test {

using nlohmann::json;

TEST_CASE_METHOD(Shell, "info lists techniques, backends, SIMD targets and limits") {
  json info = json::parse(succeed("render-cube info --json").out);
  CHECK(info["version"] == RENDER_CUBE_VERSION);
  CHECK(info["techniques"].size() == 18);
  CHECK(info["limits"]["image_side"] == 16384);
  REQUIRE(info["backends"].size() == 3);
  for (json& backend : info["backends"]) {
    if (backend["name"] != "osmesa" || has_osmesa()) CHECK(backend["available"] == true);
  }
  CHECK(info["backends"][2]["combine"] == true);
  CHECK(info["backends"][2]["texture_units"] >= 8);
  CHECK_THAT(succeed("render-cube info").out,
             ContainsSubstring("multitexture yes") && ContainsSubstring("16384 pixels"));
}

TEST_CASE_METHOD(Shell, "info describes a model") {
  write("a.mtl", "newmtl red\nKd 1 0 0\n");
  write("a.obj",
        "mtllib a.mtl\no lid\nusemtl red\nv 1 2 3\nv 4 2 3\nv 4 6 3\nv 1 6 3\nf 1 2 3 4\n");
  json info = json::parse(succeed("render-cube info a.obj --json").out);
  CHECK(info["bounds"] == json{{"lower", {1, 2, 3}}, {"upper", {4, 6, 3}}});
  CHECK(info["triangles"] == 2);
  CHECK(info["parts"].size() == 1);
  CHECK(info["materials"] == json::array({"red"}));
  CHECK(info["cameras"] == json::array());
  CHECK(info["animations"] == json::array());
  CHECK_THAT(succeed("render-cube info a.obj").out, ContainsSubstring("[1, 2, 3] to [4, 6, 3]"));
  expect(2, "render-cube info nowhere.glb", "nowhere.glb");
  expect(2, "mkdir in; render-cube info a.obj --confine in", "a.obj");
}

TEST_CASE_METHOD(Shell, "info lists the nodes that --only and --hide take") {
  write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "Car", "children": [1, 2, 4]}, {"name": "Body", "mesh": 0},
              {"children": [3]}, {"name": "Wheel", "mesh": 0, "translation": [2, 0, 0]},
              {"name": "Empty"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36,
                 "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  CHECK(json::parse(succeed("render-cube info a.gltf --json").out)["nodes"] ==
        json::array({"Car", "Body", "Wheel"}));
  CHECK_THAT(succeed("render-cube info a.gltf").out,
             ContainsSubstring("Nodes       3\n        Car\n          Body\n          Wheel\n"));
  const json scene = json::parse(
      succeed("render-cube a.gltf --only Body --only 'W*' --hide Body --print-scene").out);
  CHECK(scene["objects"][0]["only"] == json::array({"Body", "W*"}));
  CHECK(scene["objects"][0]["hide"] == json::array({"Body"}));
  expect(2, "render-cube a.gltf --only Empty", "Body, Car, Wheel");
}

TEST_CASE_METHOD(Shell, "info lists the variants that --variant takes") {
  write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "Red"}, {"name": "Plain"}]}},
    "materials": [{"emissiveFactor": [1, 0, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "extensions":
      {"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}]}}}]}],
    "accessors": [{"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36,
                 "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  CHECK(json::parse(succeed("render-cube info a.gltf --json").out)["variants"] ==
        json::array({"Red", "Plain"}));
  CHECK_THAT(succeed("render-cube info a.gltf").out, ContainsSubstring("1  Plain"));
  const std::string draw = "render-cube a.gltf --size 16x16 -o ";
  succeed(draw + "own.png && " + draw + "plain.png --variant Plain && " + draw +
          "red.png --variant Red");
  succeed("render-cube compare own.png plain.png");
  expect(1, "render-cube compare own.png red.png");
  expect(2, draw + "no.png --variant Blue", R"(its variants are 0 "Red", 1 "Plain")");
}

TEST_CASE_METHOD(Shell, "every SIMD target and thread count writes the same file") {
  const std::string command = "render-cube -t emboss --size 203x131 -o - ";
  const std::string expected = succeed(command).out;
  const json targets = json::parse(succeed("render-cube info --json").out)["simd"];
  REQUIRE_FALSE(targets.empty());
  for (const json& target : targets) {
    for (const int jobs : {1, 3}) {
      const std::string options = fmt::format("--simd {} -j {}", target.get<std::string>(), jobs);
      INFO(options);
      CHECK((succeed(command + options).out == expected));
    }
  }
}

TEST_CASE_METHOD(Shell, "without Mesa the rasterizer works, and GL exits with 4") {
  // The loader finds these first, and cannot load them.
  write("no-mesa/libOSMesa.so.8", "");
  write("no-mesa/libOSMesa.so.6", "");
  write("no-mesa/libOSMesa.so", "");
  const std::string command = "LD_LIBRARY_PATH=no-mesa render-cube ";
  expect(0, command + "--size 8x8 -b gl -o egl.png", "egl)");
  write("no-mesa/libEGL.so.1", "");
  write("card.json", card_scene());
  for (const std::string backend : {"osmesa", "egl", "gl"}) {
    expect(4, fmt::format("{} -b {}", command, backend), "install");
    expect(4, fmt::format("{} check card.json --against {}", command, backend), "install");
  }
  CHECK_FALSE(exists(path() / "out.png"));
  succeed(command + "card.json");
  CHECK(json::parse(succeed(command + "info --json").out)["backends"][1]["available"] == false);
}

}  // namespace rc::test
