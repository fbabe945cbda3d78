#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace rc::test {

using nlohmann::json;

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
