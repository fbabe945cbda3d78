// How a scene's values reach a shader's uniforms and macros.
#include "base/files.h"
#include "tests/scenes/model_files.h"
#include "tests/scenes/shader_files.h"

namespace rc::test {
namespace {

constexpr Rgba8 holds(255);

// White if the condition holds.
Rgba8 verdict(std::string_view declarations, std::string_view condition, std::string_view json) {
  return ShadedScreen(showing(condition, declarations)).draw({uniforms(json)}).at(0, 0);
}

TEST_CASE("a uniform of every kind takes its value") {
  CHECK(verdict("uniform float a; uniform int b; uniform uint c; uniform bool d;",
                "a == 0.5 && b == -16777217 && c == 4000000000u && d",
                R"({"a": 0.5, "b": -16777217, "c": 4000000000, "d": true})") == holds);
  CHECK(verdict("uniform vec3 a; uniform vec4 b; uniform bvec2 c;",
                "a == vec3(1, -2, 3) && b == vec4(1, 0, 0, 1) && c == bvec2(false, true)",
                R"({"a": [1, -2, 3], "b": "#ff0000", "c": [false, true]})") == holds);
  CHECK(verdict("uniform mat3x2 m;", "m * vec3(1, 10, 100) == vec2(321, 654)",
                R"({"m": [[1, 2, 3], [4, 5, 6]]})") == holds);
  CHECK(verdict(
            "struct L { vec2 p; float w[2]; }; uniform L l[3];",
            "l[1].p.y == 4. && l[0].w[1] == 9. && l[1].w[0] == 7. && l[2].p.x == 0.",
            R"({"l[0].w[1]": 9, "l": [{"p": [1, 2], "w": [5, 6]}, {"p": [3, 4], "w": [7, 8]}]})") ==
        holds);
  CHECK(verdict("layout(std140) uniform B { float f[2]; layout(row_major) mat2 r; mat2 c; };",
                "f[1] == 2. && r[1][0] == 4. && c[1][0] == 8.",
                R"({"f": [1, 2], "r": [[3, 4], [5, 6]], "c": [[7, 8], [9, 10]]})") == holds);
  CHECK(verdict("uniform float a = 2., b = 3., idle; uniform vec2 u_mouse;",
                "a == 2. && b == 4. && u_mouse.x == 5.",
                R"({"b": 4, "u_mouse": [5, 6]})") == holds);
}

TEST_CASE("a uniform follows its keys, as a whole or in one number") {
  const ShadedScreen file(showing("a, b.y, c[1] * float(n), 1",
                                  "uniform float a, c[2]; uniform vec2 b; uniform int n;"));
  const Scene scene = file.load({"animation.frames=5", uniforms(R"({
      "a": {"keys": [[0, 0], [1, 1]]}, "b": [0, {"keys": [[0, 1], [1, 0]]}],
      "c": {"keys": [[0, [0, 0]], [1, [0, 0.5]]]}, "n": {"keys": [[0, 0], [1, 10]]}})")});
  CHECK(picture(scene, 0).at(0, 0) == Rgba8(0, 255, 0, 255));
  CHECK(picture(scene, 1).at(0, 0) == Rgba8(51, 204, 51, 255));
}

TEST_CASE("a uniform that is unset, unknown or of another type is refused, with its place") {
  const ShadedScreen file(
      showing("tint * float(bands), 1", "uniform int bands;\nuniform vec3 tint;"));
  const auto error = [&](std::string_view json) { return file.error({uniforms(json)}); };
  CHECK_THAT(error(R"({"bands": 1})"),
             ContainsSubstring("a.frag:3:14: nothing sets the uniform vec3 tint"));
  CHECK_THAT(error(R"({"band": 1})"),
             ContainsSubstring(R"(no uniform "band"; did you mean "bands"?)"));
  CHECK_THAT(error(R"({"bands": 1.5})"),
             ContainsSubstring("uniforms.bands: expected a whole number") &&
                 ContainsSubstring("a.frag:2:13: bands is declared as int"));
  CHECK_THAT(error(R"({"bands": true})"), ContainsSubstring("expected a number"));
  CHECK_THAT(error(R"({"tint": [1, 2]})"), ContainsSubstring("a list of 3 numbers"));
  CHECK_THAT(error(R"({"tint": "difuse"})"), ContainsSubstring(R"(did you mean "diffuse"?)"));
  CHECK_THAT(error(R"({"tint": "shininess"})"), ContainsSubstring("is a float"));
  CHECK_THAT(ShadedScreen(showing("u_time, 1", "uniform vec3 u_time;")).error(),
             ContainsSubstring("declare it as float"));
}

TEST_CASE("a struct needs only the fields that the shader reads") {
  const ShadedScreen file(showing("l.a, 0, 0, 1", "struct L { float a, b; }; uniform L l;"));
  CHECK(file.draw({uniforms(R"({"l": {"a": 1}})")}).at(0, 0) == Rgba8(255, 0, 0, 255));
  CHECK_THAT(file.error({uniforms(R"({"l": {"b": 1}})")}),
             ContainsSubstring("nothing sets the uniform float l.a"));
}

TEST_CASE("a sampler takes a texture of its own shape") {
  const ShadedScreen file(
      showing("texture(maps[1], vec2(0.5)).r, texture(sky, vec3(0, 1, 0)).a, 0, 1",
              "uniform sampler2D maps[2]; uniform samplerCube sky;"));
  file.write_image("t.png", {1, 1}, [](int, int) { return Rgba8(40, 0, 0, 255); });
  const Overrides textures{"textures.t.file=t.png", "textures.u.pattern=checker",
                           "textures.c.pattern=sky", "textures.c.size=4,4"};
  CHECK(file.draw(textures + Overrides{uniforms(R"({"maps": ["u", "t"], "sky": "c"})")}).at(0, 0) ==
        Rgba8(40, 255, 0, 255));
  CHECK_THAT(file.error(textures + Overrides{uniforms(R"({"sky": "t"})")}),
             ContainsSubstring("names no cube map"));
  CHECK_THAT(file.error(textures + Overrides{uniforms(R"({"maps": ["t", "c"]})")}),
             ContainsSubstring("names a cube map"));
}

TEST_CASE("a material's keys give each part its own maps and numbers") {
  const ObjCard file("Kd 1 1 1\nmap_Kd t.png\nKs 0 0.2 0\nnewmtl b\nKs 0 0.4 0\n");
  file.write("m.obj",
             read_file(file.path() / "m.obj") + "usemtl b\nv 0 1 1\nv 0 -1 1\nv 2 0 1\nf 5 6 7\n");
  file.write_image("t.png", {1, 1}, [](int, int) { return Rgba8(40, 0, 0, 255); });
  file.write("a.frag", showing("texture(paint, vUv).r, shine.g, 0, 1",
                               "in vec2 vUv; uniform sampler2D paint; uniform vec3 shine;"));
  const Image image = file.draw({"objects.0.shader.fragment=a.frag",
                                 uniforms(R"({"paint": "base_map", "shine": "specular"})")});
  CHECK(image.at(10, 32) == Rgba8(40, 51, 0, 255));
  CHECK(image.at(50, 32) == Rgba8(255, 102, 0, 255));
}

TEST_CASE("a define keeps its type, and one that nothing mentions gets a warning") {
  const ShadedScreen file(showing("1 / N, OFF, ON, 1", "#ifndef OFF\n#define OFF 0\n#endif"));
  const auto with = [&](const char* n) {
    return file.load({fmt::format(
        R"(objects.0.shader.defines={{"N": {}, "ON": true, "OFF": false, "X": 1}})", n)});
  };
  CHECK(picture(with("5")).at(0, 0) == Rgba8(0, 0, 255, 255));
  CHECK(picture(with("5.0")).at(0, 0) == Rgba8(51, 0, 255, 255));
  CHECK(with("5").hash() != with("5.0").hash());
  CHECK(with("5").warnings().size() == 1);
  CHECK_THAT(warnings_of(with("5")),
             ContainsSubstring("defines.X: the shader does not mention this"));
}

}  // namespace
}  // namespace rc::test
