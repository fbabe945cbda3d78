// Known answers. In each, x and i are 0, 1, 2 and 3 across the lanes.
#include "tests/glsl/programs.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

using Lanes = std::array<float, 4>;

Lanes lanes_of(const std::string& statements, const std::string& globals = "") {
  return results_of(*program_of(shader_with(statements, globals)));
}

int count_of(shader::Opcode opcode, const std::string& statements,
             const std::string& globals = "") {
  const Program program = program_of(shader_with(statements, globals));
  const shader::Code code = optimize(*program->code(shader::Stage::fragment));
  return std::ranges::count(code.steps, opcode, &shader::Step::opcode);
}

TEST_CASE("operators follow their precedence and their operands' types") {
  CHECK(lanes_of("r = 1 + x * 2 - -x / 2;") == Lanes{1, 3.5, 6, 8.5});
  CHECK(lanes_of("r = (i - 5) / 2 * 10 + (i + 5) % 3;") == Lanes{-18, -20, -9, -8});
  CHECK(lanes_of("r = i << 2 & 12 | i >> 1 ^ 1;") == Lanes{1, 5, 8, 12});
  CHECK(lanes_of("r = (uint(i) - 1u) / 0x40000000u + (uint(i) - 1u) % 4u * 10u;") ==
        Lanes{33, 0, 10, 20});
  CHECK(lanes_of("r = float(uint(i - 1) < 2u) + float(i >= 1 ^^ x <= 2.0) * 2.0;") ==
        Lanes{2, 1, 1, 2});
  CHECK(lanes_of("int k = i++; r = k * 100 + ++i * 10 + i--;") == Lanes{22, 133, 244, 355});
}

TEST_CASE("matrices are made and multiplied column by column") {
  const std::string m = "mat3x2 m = mat3x2(1, 2, 3, 4, 5, x);";
  CHECK(lanes_of(m + "r = (m * vec3(1, 10, 100)).y;") == Lanes{42, 142, 242, 342});
  CHECK(lanes_of(m + "r = (vec2(1, 10) * m)[i];") == Lanes{21, 43, 25, 35});
  CHECK(lanes_of(m + "r = (m * transpose(m))[1][0];") == Lanes{14, 19, 24, 29});
  CHECK(lanes_of(m + "r = mat4(m)[i][i] + mat2(x)[1][1] * 10;") == Lanes{1, 14, 21, 31});
  CHECK(lanes_of("vec2 v = vec2(x, 1); v *= mat2(0, 1, 2, 0); r = v.x * 10 + v.y;") ==
        Lanes{10, 12, 14, 16});
}

TEST_CASE("swizzles and indices are read and assigned") {
  CHECK(lanes_of("vec4 v = vec4(1, 2, 3, 4); v.wx = v.xw; r = v.abgr.xyzw[i];") ==
        Lanes{1, 3, 2, 4});
  CHECK(lanes_of("vec4 v = vec4(0); v.zyx[i] = 1.0; r = dot(v, vec4(1, 2, 3, 4));") ==
        Lanes{3, 2, 1, 1});
  CHECK(lanes_of("mat2 m[2]; m[i / 2][i % 2].y = 7.0; r = m[1][0].y + m[0][1][1] * 2;") ==
        Lanes{0, 14, 7, 0});
}

TEST_CASE("an index out of range is clamped, in every kind of array") {
  const std::string size = GENERATE("3", "40");
  const std::string list = "float[" + size + "](5" + repeated(", 6", std::stoi(size) - 2) + ", 7)";
  const std::string read = "r = a[(i - 1) * (i == 3 ? 99 : 1)];";
  for (const std::string storage : {"const", "uniform", ""}) {
    CHECK(lanes_of(read, fmt::format("{} float a[] = {};", storage, list)) == Lanes{5, 5, 6, 7});
  }
  CHECK(lanes_of("float a[] = " + list + "; a[i * 99] += 10.0;" + read) == Lanes{15, 5, 6, 17});
}

TEST_CASE("what GLSL leaves undefined has a value") {
  CHECK(lanes_of("float unset; if (i == 1) unset = 3.0; r = unset;") == Lanes{0, 3, 0, 0});
  CHECK(lanes_of("r = 0.0 * (1.0 / x) + 1.0;") == Lanes{1, 1, 1, 1});
  CHECK(lanes_of("r = 7 % i;") == Lanes{7, 0, 1, 1});
  CHECK(lanes_of("r = f(i);", "float f(int k) { if (k > 1) return 2.0; }") == Lanes{0, 0, 2, 2});
  CHECK(lanes_of("r = 5.0; f(r);", "void f(out float a) {}") == Lanes{0, 0, 0, 0});
  CHECK(lanes_of("r = atan(x * 0.0, x * 0.0) + pow(-x, 2.0);") == Lanes{0, 1, 4, 9});
}

TEST_CASE("structs and arrays are values") {
  const std::string types = "struct A { float f[2]; bool b; }; struct B { int k; A a[2]; };";
  const std::string made = "A a = A(float[](1, x), i > 1); B b = B(i, A[](a, a)), c = b;";
  CHECK(lanes_of(made + "c.a[1].f[1] = 2.0; r = float(b == c) + b.a[1].f.length();", types) ==
        Lanes{2, 2, 3, 2});
  CHECK(lanes_of(made + "c.k = 9; r = (b.a[i % 2].b ? b : c).k;", types) == Lanes{9, 9, 2, 3});
}

TEST_CASE("only the operands that are needed have their effects") {
  CHECK(lanes_of("bool b = i > 0 && (r += 1.0) > 0.0; b = i > 1 || (r += 10.0) > 0.0;") ==
        Lanes{10, 11, 1, 1});
  CHECK(lanes_of("float s = i < 2 ? (r = 1.0) : r++; r += s;") == Lanes{2, 2, 1, 1});
}

TEST_CASE("arguments are copied in and out") {
  const std::string functions =
      "float g; float f(float a, inout float b, out int c) { g = 9.0; b += a; a = 0.0; c = 2; "
      "return b; }"
      "float twice(float a) { g += 1.0; return a * 2.0; } float twice(int a) { return -1.0; }";
  CHECK(lanes_of("g = x; vec2 v = vec2(1); r = f(g, v.y, v.x); r = r * 100 + v.x * 10 + v.y;",
                 functions) == Lanes{121, 222, 323, 424});
  CHECK(lanes_of("g = x; r = twice(twice(g)) + twice(i) + g;", functions) == Lanes{1, 6, 11, 16});
}

TEST_CASE("each lane takes its own way through loops") {
  CHECK(
      lanes_of(
          "for (int k = 0; k < 9; ++k) { if (k == 1) continue; if (k > i) break; r += k + 1; }") ==
      Lanes{1, 1, 4, 8});
  CHECK(lanes_of("do { r += 2.0; if (r == 2.0) continue; r += 0.5; } while (--i > 0);") ==
        Lanes{2, 2, 4.5, 7});
  CHECK(lanes_of("while (bool more = i-- > 0) r += float(more);") == Lanes{0, 1, 2, 3});
  CHECK(lanes_of("r = f(i);",
                 "float f(int n) { for (int a = 0;; ++a) for (int b = 0; b < a; ++b) "
                 "if (a + b > 2 * n) return a * 10.0 + b; }") == Lanes{10, 21, 32, 43});
}

TEST_CASE("a switch falls through, and its default may stand anywhere") {
  CHECK(lanes_of(
            "switch (i) { case 0: float s = 1.0; default: r += 10.0 + s; case 2: r += 100.0; break;"
            "case 1 + 2: r = -1.0; }") == Lanes{111, 110, 100, -1});
  CHECK(lanes_of("for (int k = 0; k < 4; ++k) { switch (k - i) { case 0: continue; case 1: break;"
                 "default: r += 1.0; } r += 10.0; }") == Lanes{32, 32, 32, 33});
}

TEST_CASE("a chain of else-ifs takes its first true arm, however long it is") {
  const int arms = GENERATE(3, 3000);
  CHECK(lanes_of(repeated("if (i == 1) r += 1.0; else ", arms) +
                 "if (i < 3) r = 2.0; else r = 3.0;") == Lanes{2, 1, 2, 3});
}

TEST_CASE("constant expressions call built-in functions") {
  CHECK(lanes_of("float a[n]; r = a.length() + k;",
                 "const mat2 m = inverse(mat2(0.5)); const int n = int(m[1].y) + gl_MaxDrawBuffers;"
                 "const float k = float[](1, sqrt(9.0))[1];")[0] == 13);
}

TEST_CASE("cheap choices, short arrays and counted loops cost no branch and no memory") {
  using enum shader::Opcode;
  CHECK(count_of(region, "r = x > 1.0 && i < 3 || x < 0.5 ? x * 2.0 : -x;") == 0);
  const std::string sum =
      "float a[9]; for (int k = 0; k < 9; ++k) a[k] = x * k; r = a[2] + vec3(x, 1, 2)[i];";
  CHECK(count_of(load, sum) + count_of(loop, sum) == 0);
  CHECK(count_of(read, "r = table[i];", "float table[] = float[](" + repeated("1, ", 99) + "2);") ==
        1);
}

TEST_CASE("a fragment shader's own assignments are noted for a trace") {
  const glsl::CompileOptions options{
      .epilogue{"epilogue", "void main() { float hidden = 1.0; paint(); }"}};
  const Program program = program_of(
      "struct S { int k; bool b; };\nvoid paint() {\n S s = S(1, true);\n s.k++;\n gl_FragColor.rg "
      "= vec2(s.k);\n}",
      {}, options);
  std::string notes;
  for (const shader::Assignment& note : program->code(shader::Stage::fragment)->notes) {
    notes += std::to_string(note.where.line) + ' ' + note.name + ';';
  }
  CHECK(notes == "3 s.k;3 s.b;4 s.k;5 gl_FragColor.rg;");
}

}  // namespace
}  // namespace rc::test
