#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace rc::test {
namespace {

std::string toy(const std::string& color, const std::string& before = "") {
  return before + "\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(" + color + "); }\n";
}

TEST_CASE_METHOD(Shell,
                 "a fragment shader is an input, with frames and uniforms from the options") {
  write("a/Wave.FRAG", toy("iTime / 5., tint.y, texture(iChannel0, p).b, 1", "uniform vec2 tint;"));
  write("blue one.png", plain_png({2, 2}, Rgba8(0, 0, 77, 255)));
  const std::string render =
      "render-cube a/Wave.FRAG --size 4x4 --time 1 --duration 2 --fps 1 --uniform tint=0,.2 "
      "--uniform 'iChannel0=blue one.png'";
  CHECK(succeed(render + " -q -o 'out/#.png'").err.empty());
  REQUIRE(files("out") == Names{"0.png", "1.png"});
  CHECK(picture("out/1.png").at(0, 0) == Rgba8(102, 51, 77, 255));
  expect(0, render + " -o 'out/#.png' --resume", "Nothing to do");
  succeed(render + " --print-scene > scene.json && render-cube scene.json --frames 1");
  CHECK(picture("out.png") == picture("out/1.png"));
  expect(2, render + " --frames 0 -o 'blue one.png'", "will not write over an input");
  expect(2, render + " --turntable 3", "keep one");
}

TEST_CASE_METHOD(Shell, "--shader draws a model, and --uniform goes to the shaders that know it") {
  write("models/m.obj", triangle_model());
  write("v.glsl", "void main() { gl_Position = ftransform(); }");
  write("f.glsl", "uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }");
  write("g.frag", toy("1"));
  succeed(
      "render-cube models/m.obj --size 16x16 --shader f.glsl --shader v.glsl --uniform "
      "'tint=#00ff00'");
  CHECK(std::ranges::count(picture("out.png").pixels, Rgba8(0, 255, 0, 255)) > 20);
  write("two.json",
        R"({"objects": [{"shader": {"fragment": "g.frag"}}, {"shader": {"fragment": "f.glsl"}}]})");
  succeed("render-cube validate two.json --uniform tint=1,0,0");
  expect(2, "render-cube validate two.json --uniform tnit=1,0,0", "declares no uniform \"tnit\"");
  expect(2, "render-cube models/m.obj --uniform tint=1", "has no shader");
  expect(2, "render-cube models/m.obj --shader f.glsl --shader g.frag", "a second fragment shader");
  expect(2, "render-cube models/m.obj --shader f.glsl -t phong", "keep one");
  expect(2, "cp v.glsl v.vert; render-cube v.vert", "give this with --shader");
}

TEST_CASE_METHOD(Shell, "a folder without models stands for the shaders that nothing names") {
  write("s/a.frag", toy("RED", "#include \"lib\\Colours.glsl\"\n// #include \"b.fs\""));
  write("s/b.fs", toy("1"));
  write("s/lib/colours.glsl", "#include \"red.glsl\"");
  write("s/lib/red.glsl", "#define RED 1, 0, 0, 1");
  write("s/part.frag", toy("1"));
  write("s/lone.vert", "#include \"lib/skin.glsl\"");
  write("s/lib/skin.glsl", "");
  write("s/scene.json", R"({"objects": [{"shader": {"fragment": "part.frag"}}]})");
  succeed("render-cube check s --size 4x4 --golden g --update");
  CHECK(files("g") == Names{"a.png", "b.png", "scene.png"});

  write("s/lib/red.glsl", "#define RED 0.9, 0, 0, 1");
  CHECK_THAT(expect(1, "render-cube check s --size 4x4 --golden g").out,
             ContainsSubstring("the asset lib/red.glsl changed"));
  write("s/m.obj", triangle_model());
  succeed("render-cube s --size 4x4 -o 'out/{name}.png'");
  CHECK(files("out") == Names{"m.png", "scene.png"});
}

TEST_CASE_METHOD(Shell, "a shader includes only what a model may read") {
  write("secret.glsl", "#define ONE 1");
  write("s/a.frag", toy("ONE", "#include \"../secret.glsl\""));
  expect(2, "render-cube s/a.frag", "lies outside the shader's folder");
  succeed("render-cube s/a.frag --size 4x4 --confine .");
  write("s/a.frag", toy("1", "\n#include \"none.glsl\""));
  CHECK_THAT(expect(2, "render-cube s/a.frag", "cannot find \"none.glsl\"").err,
             ContainsSubstring("s/a.frag:2:"));
}

TEST_CASE_METHOD(Shell, "a shader that is wrong, or never ends, is named and leaves no file") {
  write("typo.frag", toy("iTme"));
  CHECK_THAT(expect(2, "render-cube typo.frag", "iTime").err,
             ContainsSubstring("typo.frag:2:47: "));
  write("loop.frag", "void mainImage(out vec4 c, vec2 p) {\n  while (p.x > 0.) c.r += 1.;\n}");
  expect(2, "render-cube loop.frag --size 2x2", "loop.frag:2:");
  CHECK(files() == Names{"loop.frag", "typo.frag"});
  CHECK(nlohmann::json::parse(succeed("render-cube info --json").out)["limits"]["loop_passes"] >
        65535);
}

}  // namespace
}  // namespace rc::test
