#include "tests/glsl/programs.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

constexpr auto fragment = shader::Stage::fragment;

float value_after(const std::string& directives, const std::string& expression) {
  return results_of(*program_of(shader_with("r = float(" + expression + ");", directives)))[0];
}

glsl::CompileOptions including(const std::map<std::string, std::string>& files) {
  return {.unstated{120},
          .is_lenient = true,
          .include = [=](const std::string&, const std::string& name) {
            if (!files.contains(name)) throw InputError("no file " + name);
            return glsl::Source{name, files.at(name)};
          }};
}

TEST_CASE("macros expand as in C++") {
  CHECK(value_after("#define SQUARE(a) ((a) * (a))", "SQUARE(SQUARE(1 + 1))") == 16);
  CHECK(value_after("#define JOIN(a, b) a ## b\n#define N 7", "JOIN(1, 2) + JOIN(N,) + JOIN(,3)") ==
        22);
  CHECK(value_after("#define PICK(a, b) b", "PICK(vec2(1, 2),\n 5)") == 5);
  CHECK(value_after("#define G F\n#define F(a) (a + 1)", "G(2)") == 3);
  CHECK(value_after("const int A = 3, B = 5;\n#define A (B + 1)\n#define B (A * 2)", "A") == 7);
  CHECK(value_after("const int F = 4;\n#define F(a) a", "F + F(1)") == 5);
  CHECK(value_after("#define N 1\n#undef N\n#define N 2\n#define N 2", "N") == 2);
}

TEST_CASE("conditions follow C's precedence, and pass over what they skip") {
  const auto holds = [](const std::string& condition) {
    return value_after(
               "#define TWO 2\n#if " + condition + "\n#define V 1\n#else\n#define V 0\n#endif",
               "V") == 1;
  };
  CHECK(holds("1 + TWO * 3 == 7 && (1 << 4 | 1) == 0x11 && -7 / 2 == -3 && 010 == 8"));
  CHECK(holds("defined TWO && !defined(THREE) && !THREE && __VERSION__ == 330 && GL_core_profile"));
  CHECK(holds("1 || 1 / 0"));
  CHECK(!holds("0 && 1 % 0"));
  CHECK(
      value_after("#if 0\n#bogus it's \"\n#if 1/0\n#endif\n#elif 1\n#define V 4\n#elif 1/0\n#endif",
                  "V") == 4);
}

TEST_CASE("#line numbers the next line, but before 3.30 its own") {
  CHECK(value_after("#line 100 7", "__LINE__ + __FILE__") == 108);
  CHECK_THAT(error_of("#line 100\nbogus"), ContainsSubstring("a.frag:101:1:"));
}

TEST_CASE("a source compiles as editors save it") {
  const std::string text =
      "\xEF\xBB\xBF// 빛과 그림자\r\n#version 130\r\n#define HALF \\\r\n 0.5\r\n"
      "void main() { /* 색 */ gl_FragColor = vec4(HALF); }";
  CHECK(results_of(*program_of(text))[0] == 0.5F);
  CHECK_THAT(error_of(std::string("\xFF\xFEv\0", 4)), ContainsSubstring("save it as UTF-8"));
}

TEST_CASE("an error counts characters, and its caret stands under the place") {
  CHECK(error_of("\r\n\tvoid main() { /* 색 */ float a = b; }\r\n") ==
        "a.frag:2:34: b is not declared\n"
        " void main() { /* 색 */ float a = b; }\n"
        "                                  ^");
  CHECK(error_of(repeated("float f();", 1000) + "?").size() < 300);
}

TEST_CASE("an included file has its own name and lines") {
  const auto options =
      including({{"half.glsl", "#pragma once\nfloat half_of(float a) { return a / 2.0; }"},
                 {"bad.glsl", "\nfloat a = ;"},
                 {"self.glsl", "#include \"self.glsl\""}});
  const std::string twice = "#include \"half.glsl\"\n#include \"half.glsl\"\n";
  CHECK(results_of(*program_of(twice + "void main() { gl_FragColor = vec4(half_of(3.0)); }", {},
                               options))[0] == 1.5F);
  CHECK_THAT(error_of("#include \"bad.glsl\"", {}, options), ContainsSubstring("bad.glsl:2:11:"));
  CHECK_THAT(error_of("\n#include \"no.glsl\"", {}, options),
             ContainsSubstring("a.frag:2:10: no file no.glsl"));
  CHECK_THAT(error_of("#include \"self.glsl\"", {}, options), ContainsSubstring("#pragma once"));
  CHECK_THAT(error_of(twice), ContainsSubstring("#include is not available"));
}

TEST_CASE("a portable text has everything in its place, and needs no leniency") {
  glsl::CompileOptions options = including({{"k.glsl", "#pragma once\nconst highp float k = K;"}});
  options.defines = {{"K", "4.0"}};
  options.prologue = {"prologue", "uniform float given = 2.0;"};
  options.epilogue = {"epilogue", "void main() { gl_FragColor = vec4(paint()); }"};
  const glsl::Source source{
      "a.frag",
      "\xEF\xBB\xBF#extension GL_ARB_shader_texture_lod : enable\nprecision highp float;\n"
      "#include \"k.glsl\"\n#include \"k.glsl\"\n#if 0\nvoid no() {}\n#endif\n"
      "float paint();\nfloat paint() { return k * \\\n given; }"};
  const std::string text = portable_text(fragment, source, options);
  CHECK(text.starts_with("#version 120\n#extension GL_ARB_shader_texture_lod : enable\n"));
  CHECK(results_of(*program_of(text))[0] == 8);
  CHECK(results_of(*program_of(source.text, {}, options))[0] == 8);
  CHECK(functions_in(fragment, source, options) == std::vector<std::string>{"paint", "main"});
}

TEST_CASE("a context's options say which versions and profiles there are") {
  const std::string main = "\nvoid main() {}";
  CHECK_THAT(error_of("#version 330" + main, {}, {.latest = 120, .latest_es = 100}),
             ContainsSubstring("the choices are 110, 120, 100"));
  CHECK_THAT(error_of("#version 150 compatibility" + main, {}, {.has_fixed_state = false}),
             ContainsSubstring("no compatibility profile"));
  CHECK(version_of(*glsl::compile(fragment, {"", "/* a */\n#version 300 es" + main}, {})) ==
        glsl::Version{300, true});
}

}  // namespace
}  // namespace rc::test
