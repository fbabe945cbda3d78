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

TEST_CASE_METHOD(Shell, "compare's JSON has the figures") {
  write("a.png", plain_png({2, 1}, {1, 2, 3, 255}));
  write("b.png", plain_png({2, 1}, {1, 9, 3, 255}));
  CHECK(json::parse(expect(1, "render-cube compare a.png b.png --json --tolerance 2").out) ==
        json::parse(R"({"match": false, "expected_size": [2, 1], "actual_size": [2, 1],
          "tolerance": 2, "differing_pixels": 2, "pixels_beyond_tolerance": 2,
          "largest_difference": 7, "largest_at": [0, 0], "expected_color": [1, 2, 3, 255],
          "actual_color": [1, 9, 3, 255], "causes": []})"));
}

TEST_CASE_METHOD(Shell, "check's JSON has each scene's result") {
  write("s/a\"\xff.json", textured_card_scene());
  write("s/tex.png", plain_png({1, 1}, {0, 0, 200, 255}));
  succeed("render-cube check s --golden g --update");
  write("s/tex.png", plain_png({1, 1}, {0, 0, 100, 255}));
  write("s/b.json", "[]");
  write("g/old.png", "");
  json report = json::parse(expect(2, "render-cube check s --golden g --against egl --json").out);
  CHECK(report["passed"] == false);
  CHECK(report["counts"] == json::parse(R"({"passed": 0, "updated": 0, "failed": 1, "error": 1})"));
  CHECK(report["orphans"] == json::array({"g/old.png"}));
  CHECK(report["scenes"][0]["name"] == "a\"\uFFFD");
  CHECK(report["scenes"][1]["status"] == "error");
  json& frame = report["scenes"][0]["frames"][0];
  CHECK(frame["golden"]["state"] == "different");
  CHECK(frame["golden"]["difference"]["differing_pixels"] == 400);
  CHECK(frame["golden"]["causes"][0]["asset"] == "tex.png");
  CHECK(frame["against"]["agrees"] == true);
}

TEST_CASE_METHOD(Shell, "explain ends at the rendered pixel") {
  const std::string options = std::string(" --size 32x24 --turntable 9 --frames 1 ") +
                              GENERATE("-t emboss", "-t normal-map", "-t emboss-1pass --samples 4",
                                       "-t phong --samples 9 -D 'image.background=#20406080'");
  succeed("render-cube" + options);
  const Image image = picture("out.png");
  for (const int x : {0, 7, 9, 16}) {
    const Rgba8 color = image.at(x, 12);
    const std::string command = "render-cube explain --json --pixel " + std::to_string(x) + ",12";
    CHECK(json::parse(succeed(command + options).out)["color"] ==
          json::array({color.r, color.g, color.b, color.a}));
  }
}

TEST_CASE_METHOD(Shell, "explain tells each draw's texels, tests and blend in the scene's words") {
  write("tex.png", plain_png({1, 1}, {51, 102, 0, 255}));
  write("card.json", card_scene(R"("passes": [
      {"color": "#0000ff"},
      {"units": [{"texture": "t", "env": "combine", "rgb": {"combine": "replace", "scale": 2}}],
       "blend": {"src": "one", "dst": "one"}},
      {"alpha_test": {"func": "less", "ref": 0.5}}])",
                                R"("textures": {"t": {"file": "tex.png"}},)"));
  const std::string command = "render-cube explain card.json --pixel ";
  CHECK_THAT(succeed(command + "15,14").out,
             ContainsSubstring("Draw 1, objects[0].passes[1]") &&
                 ContainsSubstring("coordinates [0.2750, 0.7750]") &&
                 ContainsSubstring("[0.2000, 0.4000, 0.0000, 1.0000]") &&
                 ContainsSubstring("replace(texture.src_color), scale 2") &&
                 ContainsSubstring("src one, dst one") &&
                 ContainsSubstring("[0, 0, 255, 255] -> [102, 204, 255, 255]") &&
                 ContainsSubstring("FAILED") && ContainsSubstring("#66ccff"));
  CHECK_THAT(succeed(command + "0,0").out, ContainsSubstring("No draw touched it"));

  json fragments = json::parse(succeed(command + "15,14 --json").out)["samples"][0]["fragments"];
  REQUIRE(fragments.size() == 3);
  CHECK(fragments[1]["blend"]["dst"] == "one");
  CHECK(fragments[1]["lookups"][0]["rgb"]["scale"] == 2);
  CHECK(fragments[2]["tests"][0]["name"] == "alpha_test");
  CHECK(fragments[2]["passed"] == false);
}

TEST_CASE_METHOD(Shell, "explain shows multisamples, shadows and lines") {
  // From the light, the small plane hides the middle of the large one.
  write("scene.json", R"({
    "image": {"size": [40, 40], "msaa": 4},
    "camera": {"position": [0, 0, 5], "ortho": 4, "near": 1, "far": 9},
    "lights": [{"direction": [-1, 0, -1], "shadow": true}],
    "objects": [
      {"mesh": "plane", "technique": "phong"},
      {"mesh": "plane", "technique": "phong", "scale": 0.3, "translate": [1, 0, 1]},
      {"mesh": {"primitive": "lines", "positions": [[-2, 1.5, 0], [2, 1.5, 0]]},
       "line_width": 4, "passes": [{}]}]})");
  const std::string command = "render-cube explain scene.json --pixel ";
  json samples = json::parse(succeed(command + "20,20 --json").out)["samples"];
  REQUIRE(samples.size() == 4);
  CHECK(samples[3]["multisample"] == 3);
  CHECK(samples[3]["fragments"][0]["shadows"] == json::parse(R"([{"light": 0, "visibility": 0}])"));
  CHECK_THAT(succeed(command + "12,20").out, ContainsSubstring("== Multisample 3 ==") &&
                                                 ContainsSubstring("lets 1.0000 of light 0"));
  CHECK_THAT(succeed(command + "20,5").out, ContainsSubstring(": line 0\n"));
}

}  // namespace rc::test
