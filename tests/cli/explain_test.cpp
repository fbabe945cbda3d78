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

TEST_CASE_METHOD(Shell, "explain names the terms of a lighting model") {
  write("card.json",
        card_scene(R"("technique": "cook-torrance", "material": {"specular": "#ffffff"})",
                   R"("lights": [{"direction": [-3, 0, -4]}],)"));
  const std::string command = "render-cube explain card.json --pixel 20,20";
  CHECK_THAT(succeed(command).out, ContainsSubstring("light 0         N·L 0.8000, N·H 0.9") &&
                                       ContainsSubstring(", F 0.81") &&
                                       ContainsSubstring(", G 1.0000\n"));
  CHECK_THAT(succeed(command + " -t lambert").out, ContainsSubstring("at vertex 0: N·L 0.8000\n"));
  json light =
      json::parse(succeed(command + " --json").out)["samples"][0]["fragments"][0]["lights"][0];
  CHECK(light["light"] == 0);
  CHECK(light["n_dot_l"].get<double>() == Approx(0.8));
  CHECK(light["G"].get<double>() == Approx(1));
}

TEST_CASE_METHOD(Shell, "explain lists a shader's assignments, and marks the first NaN") {
  write("trace.frag", R"(#version 330
out vec4 colour;
void main() {
  int left = -int(gl_FragCoord.x);
  bool is_low = gl_FragCoord.y < 2.0;
  mat2x3 m = mat2x3(1, 2, 3, 4, 5, gl_FragCoord.x);
  float root = sqrt(float(left));
  vec2 huge = vec2(1, -1) / float(left + 3);
  if (is_low) discard;
  colour = vec4(0.25, 0.5, 0, 1);
})");
  const std::string command = "render-cube explain trace.frag --size 8x8 --pixel ";
  CHECK_THAT(succeed(command + "3,1").out,
             ContainsSubstring("trace.frag:4  left = -3\n") &&
                 ContainsSubstring("trace.frag:5  is_low = false\n") &&
                 ContainsSubstring("trace.frag:6  m = [[1, 4], [2, 5], [3, 3.5]]\n") &&
                 ContainsSubstring("trace.frag:7  root = NaN  <-- the first NaN\n") &&
                 ContainsSubstring("trace.frag:8  huge = [inf, -inf]\n") &&
                 ContainsSubstring("trace.frag:10  colour = [0.25, 0.5, 0, 1]\n"));
  CHECK_THAT(succeed(command + "3,7").out, ContainsSubstring("the shader discarded the fragment") &&
                                               !ContainsSubstring("colour =") &&
                                               !ContainsSubstring("passed"));

  json fragment = json::parse(succeed(command + "3,7 --json").out)["samples"][0]["fragments"][0];
  CHECK(fragment["discarded"] == true);
  CHECK(fragment["passed"] == false);
  CHECK(fragment["trace"] == json::parse(R"([
      {"file": "trace.frag", "line": 4, "name": "left", "value": -3},
      {"file": "trace.frag", "line": 5, "name": "is_low", "value": true},
      {"file": "trace.frag", "line": 6, "name": "m", "value": [[1, 4], [2, 5], [3, 3.5]]},
      {"file": "trace.frag", "line": 7, "name": "root", "value": "NaN", "first_not_finite": true},
      {"file": "trace.frag", "line": 8, "name": "huge", "value": ["Infinity", "-Infinity"]}])"));
}

}  // namespace rc::test
