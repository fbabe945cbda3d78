// What is refused, in which words, and how soon.
#include <fstream>
#include <iterator>

#include "tests/glsl/mutations.h"
#include "tests/glsl/programs.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {
namespace {

void check_errors(std::initializer_list<std::pair<std::string, std::string>> cases) {
  for (const auto& [text, message] : cases) CHECK_THAT(error_of(text), ContainsSubstring(message));
}

TEST_CASE("an error says where, what, and what to do") {
  check_errors(
      {{shader_with("texture(s, vec3(0));", "uniform sampler2D s;"),
        "a.frag:5:1: no function texture(sampler2D, vec3); did you mean texture(sampler2D, vec2)?"},
       {shader_with("float colour; color = 1.0;"),
        "5:15: color is not declared; did you mean \"colour\"?"},
       {shader_with("r = smoothStep(0, 1, x);"), "did you mean \"smoothstep\"?"},
       {shader_with("r = gl_FragCord.x;"), "did you mean \"gl_FragCoord\"?"},
       {shader_with("S s; s.rnage;", "struct S { int range; };"),
        "S has no field rnage; did you mean \"range\"?"},
       {shader_with("r = 1.0\nr = 2.0;"), "5:8: expected \";\""},
       {shader_with("r = x % 2.0;"), "no operator % for float and float; use mod()"},
       {shader_with("r = 1;", "", "300 es"), "must be of type float, not int; write float(...)"},
       {shader_with("r = gl_Color.r;"), "gl_Color is not in the core profile"},
       {shader_with("texture2D(s, vec2(0));", "uniform sampler2D s;", "300 es"), "use texture"},
       {shader_with("u = 1.0;", "uniform float u;"), "u cannot be assigned, since it is a uniform"},
       {shader_with("r = vec2(x).z;"), "vec2 has no component z"},
       {shader_with("r = 1.0；"), "no use for ； outside a comment"},
       {shader_with("#define F(a) (a + nothing)\nr = F(1);"), "6:5: nothing is not declared"},
       {shader_with("", "int f() { return f(); }"), "3:18: f calls itself"},
       {shader_with("float a[]; const float a[1] = float[](1.0);"), "another type or storage"},
       {"uint k;", "uint needs #version 130"},
       {"void main() { round(1.0); }", "round needs #version 130"},
       {"#version 100\nfloat k;", "write \"precision highp float;\""},
       {"#version 100\nvoid main() { dFdx(1.0); }",
        "#extension GL_OES_standard_derivatives : enable"},
       {"#defin A", "did you mean \"define\"?"},
       {"#error no way", "a.frag:1:1: #error no way"},
       {"\n#ifdef A\n", "2:1: this has no #endif"}});
}

TEST_CASE("stages and units that do not agree fail to link") {
  const std::string vertex =
      "#version 330\n@v out vec3 normal; uniform int k; void main() { normal = vec3(k); }\n@f ";
  check_errors(
      {{vertex + "in vec3 normals; void main() { normals; }",
        "a.frag:2:10: the vertex shader has no output normals; did you mean \"normal\"?"},
       {vertex + "in vec2 normal; void main() {}",
        "normal is vec2 here, but the stage before gives vec3"},
       {vertex + "flat in vec3 normal; void main() {}",
        "normal is flat here, but smooth in the stage before"},
       {vertex + "uniform float k; void main() {}",
        "the uniform k is float here, but int in another stage"},
       {vertex + "void f(); void main() { f(); }", "f() is declared, but never defined"},
       {vertex + "void f() {}", "the fragment shader has no \"void main()\""},
       {"@f void f(); void main() { f(); } @f void main(); void f() { main(); }", "calls itself"},
       {"@f struct S { int k; }; S f(); void main() { f(); } @f struct S { mat4 m; }; S f() { S s; "
        "return s; }",
        "other types"},
       {"@v#version 100\nvoid main() {} @f void main() {}", "cannot be linked"}});
}

TEST_CASE("a shader past a limit is refused") {
  std::string doubling = "void f0() {}", deep_calls = doubling,
              deep_structs = "struct S0 { int k; };";
  for (int i = 1; i < 600; ++i) {
    if (i < 60) doubling += fmt::format("void f{0}() {{ f{1}(); f{1}(); }}", i, i - 1);
    deep_calls += fmt::format("void f{}() {{ f{}(); }}", i, i - 1);
    deep_structs += fmt::format("struct S{} {{ S{} s; }};", i, i - 1);
  }
  const std::string deep = "nested deeper than the limit";
  check_errors(
      {{std::string(limits::shader_bytes + 1, ' '), "longer than the limit of 4194304 bytes"},
       {"#define M(a)" + repeated(" a", 3000) + "\nM(" + repeated("1 ", 3000) + ")",
        "limit of 4000000 tokens"},
       {"#define M(a) a\n" + repeated("M(", 300) + repeated(")", 300), deep},
       {"#if " + repeated("(-", 999), deep},
       {shader_with("r = " + repeated("(", 999)), deep},
       {shader_with("r = " + repeated("- ", 999)), deep},
       {shader_with(repeated("r = ", 999)), deep},
       {shader_with("vec2(x)" + repeated(".xy", 999)), deep},
       {shader_with(repeated("if (true) {", 999)), deep},
       {shader_with("f599();", deep_calls), deep},
       {deep_structs, deep},
       {shader_with("f59();", doubling), "limit of 2000000 operations"},
       {"mat4 m[5000];", "more numbers than the limit of 65536"},
       {"float a[]; void main() { a[2000000000]; }", "is not from 0 to 65535"},
       {"uniform vec4 a[4097]; void main() { a; }",
        "16388 components of uniforms, and the limit is 16384"},
       {"uniform sampler2D s[33]; void main() { s; }", "33 samplers"},
       {"@v varying mat4 m[9]; void main() { gl_Position = vec4(0); for (int i = 0; i < 9; ++i) "
        "m[i] = mat4(1); }"
        "@f varying mat4 m[9]; void main() { m; }",
        "limit of 128 components"}});
}

TEST_CASE("long chains need no stack, and their code grows as they do") {
  const auto [start, link, end] = GENERATE(
      table<std::string, std::string, std::string>({{"r = x", " * x + 1.0", ";"},
                                                    {"r = x", ", r *= x", ";"},
                                                    {"bool b = i > 0", " && ++x > 2.0", ";"},
                                                    {"", "if (++x > r) return;", ""},
                                                    {"", "if (++x > r) r = x; else ", ";"},
                                                    {"", "while (r < x) r += x;", ""}}));
  std::vector<double> steps;
  for (const int links : {300, 1200}) {
    const Program program =
        program_of(shader_with(fmt::format("{}{}{}", start, repeated(link, links), end)));
    steps.push_back(program->code(shader::Stage::fragment)->steps.size());
  }
  CHECK(steps[1] / steps[0] == Approx(4).margin(0.1));
}

TEST_CASE("a mutated program is linked or refused, and nothing else") {
  std::minstd_rand random(3);
  int linked = 0;
  for (const char* name : {"old.glsl", "new.glsl", "es.glsl"}) {
    std::ifstream file(source_folder() / "tests/fuzz/seeds/glsl" / name);
    const std::string seed(std::istreambuf_iterator<char>(file), {});
    CHECK(error_of(seed).empty());
    for (int run = 0; run < 100; ++run) linked += error_of(mutated(seed, random)).empty();
  }
  CHECK(linked > 10);
}

}  // namespace
}  // namespace rc::test
