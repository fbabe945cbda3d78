#include <cmath>

#include "glsl/fixed_state.h"
#include "tests/glsl/programs.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

struct Accuracy {
  const char* expression;
  double (*exact)(double);
  float low;
  float high;
  double ulps;
};

// clang-format off
const Accuracy accuracies[] = {
  {"asin(x)",        [](double x) { return std::asin(x); },         -1,   1,   5},
  {"acos(x)",        [](double x) { return std::acos(x); },         -1,   1,   4},
  {"atan(x)",        [](double x) { return std::atan(x); },         -50,  50,  4},
  {"atan(x, -0.75)", [](double x) { return std::atan2(x, -0.75); }, -50,  50,  4},
  {"atan(-0.75, x)", [](double x) { return std::atan2(-0.75, x); }, -50,  50,  4},
  {"tan(x)",         [](double x) { return std::tan(x); },          -1.5, 1.5, 8},
  {"exp(x)",         [](double x) { return std::exp(x); },          -4,   4,   8},
  {"log(x)",         [](double x) { return std::log(x); },          0,    1e3, 5},
  {"inversesqrt(x)", [](double x) { return 1 / std::sqrt(x); },     0,    1e3, 2},
  {"sinh(x)",        [](double x) { return std::sinh(x); },         -4,   4,   8},
  {"cosh(x)",        [](double x) { return std::cosh(x); },         -4,   4,   8},
  {"tanh(x)",        [](double x) { return std::tanh(x); },         -99,  99,  5},
  {"asinh(x)",       [](double x) { return std::asinh(x); },        -1e5, 1e5, 8},
  {"acosh(x + 1.0)", [](double x) { return std::acosh(0.0 + static_cast<float>(x + 1)); },
   0, 1e5, 8},
  {"atanh(x)",       [](double x) { return std::atanh(x); },        -0.999, 0.999, 8},
};
// clang-format on

TEST_CASE("the built-in functions are within a few ulps of double precision") {
  for (const Accuracy& row : accuracies) {
    const Program program = program_of(shader_with(std::string("r = ") + row.expression + ";"));
    Random random(1);
    double worst = 0;
    for (int quad = 0; quad < 200; ++quad) {
      std::array<float, 4> xs{};
      for (int lane = 0; lane < 4; ++lane) {
        xs[lane] = random.real(row.low, row.high) / (1 << 2 * lane * lane);
      }
      const std::array<float, 4> results = results_of(*program, xs);
      for (int lane = 0; lane < 4; ++lane) {
        const double exact = row.exact(xs[lane]);
        const double error =
            std::abs(results[lane] - exact) / std::ldexp(1, std::ilogb(exact) - 23);
        if (!(error <= worst)) worst = error;
      }
    }
    INFO(row.expression);
    CHECK(worst <= row.ulps);
  }
}

// `one` is not constant, so each fact is judged both by the compiler and as the shader runs.
void check_facts(const std::string& version, std::initializer_list<std::string> facts) {
  for (const std::string& fact : facts) {
    for (const std::string one : {"const float one = 1.0;", "float one = x;"}) {
      INFO(one << fact);
      CHECK(results_of(*program_of(
                shader_with(fmt::format("{}r = float({});", one, fact), "", version)))[1] == 1);
    }
  }
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long facts go on over two lines
TEST_CASE("the built-in functions give their known answers") {
  check_facts(
      "330",
      {"mix(1e20 * one, 0.1, one) == 0.1 && mix(0.1 * one, 1e20, 1 - one) == 0.1 && mix(2, 4, one "
       "/ 4) == 2.5",
       "mix(vec2(1), vec2(2), bvec2(one, 0)) == vec2(2, 1) && step(one, vec2(0.5, 1)) == vec2(0, "
       "1)",
       "smoothstep(0, 4, vec3(-1, one, 5)) == vec3(0, 0.15625, 1) && mod(-one, 3) == 2",
       "ceil(-1.5 * one) == -1 && trunc(-1.5 * one) == -1 && round(2.5 * one) == 2 && fract(-one / "
       "4) == 0.75",
       "sign(vec3(-2, 0, one)) == vec3(-1, 0, 1) && sign(-int(one)) == -1 && abs(-int(one)) == 1",
       "clamp(uvec2(-1, one), 2u, 9u) == uvec2(9, 2) && min(ivec2(-1, 5), int(one)) == ivec2(-1, "
       "1)",
       "isnan(0 / (one - 1)) && isinf(-1 / (one - 1)) && !isinf(1e38 * one) && floatBitsToInt(one) "
       "== 0x3F800000",
       "distance(vec2(one), vec2(4, 5)) == 5 && normalize(vec2(0, -4 * one)) == vec2(0, -1)",
       "cross(vec3(one, 2, 3), vec3(4, 5, 7)) == vec3(-1, 5, -3) && faceforward(2.0, one, one) == "
       "-2",
       "reflect(vec2(one, -2), vec2(0, 1)) == vec2(1, 2) && refract(vec2(0.8, -0.6), vec2(0, one), "
       "2) == vec2(0)",
       "determinant(mat4(one, 0, 2, 0, 3, 1, 0, 0, 0, 4, 1, 0, 7, 8, 9, 2)) == 50",
       "inverse(mat3(one, 0, 0, 2, 1, 0, 3, 4, 2)) == mat3(1, 0, 0, -2, 1, 0, 2.5, -2, 0.5)",
       "outerProduct(vec2(one, 2), vec3(3, 4, 5)) == mat3x2(3, 6, 4, 8, 5, 10)",
       "all(lessThanEqual(vec2(one), vec2(1, 2))) && any(not(equal(bvec2(one), bvec2(1, 0))))",
       "tanh(1e9 * one) == 1 && isinf(sinh(1e9 * one)) && acos(one) == 0 && atan(0, -one) == "
       "radians(180)"});
  check_facts("300 es", {"packHalf2x16(vec2(one, -65504)) == 0xFBFF3C00u && packHalf2x16(vec2(1e9, "
                         "6e-8) * one) == 0x17C00u",
                         "packHalf2x16(vec2(2049, 2051) * one) == 0x68026800u",
                         "unpackHalf2x16(0x8001C100u * uint(one)) == vec2(-2.5, -exp2(-24.0))",
                         "packSnorm2x16(vec2(-2, one)) == 0x7FFF8001u && "
                         "unpackSnorm2x16(0x7FFF8000u * uint(one)) == vec2(-1, 1)",
                         "packUnorm2x16(vec2(0.25, one)) == 0xFFFF4000u && unpackUnorm2x16(0xFFFFu "
                         "* uint(one)) == vec2(1, 0)"});
  CHECK(results_of(*program_of(
            shader_with("float w; r = modf(-x * 1.25, w); r = r * 4 + w * 10;")))[3] == -33);
}
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST_CASE("a lookup's arguments find their places") {
  const Program program = program_of(
      shader_with(
          "r = textureProjGradOffset(s[i].map, vec4(2, 4, 6, 2), vec2(7, 8), vec2(9, 10), "
          "ivec2(-3, 5));",
          "struct S { float k; sampler2DShadow map; }; uniform sampler2D first; uniform S s[2];"),
      {}, {.is_lenient = true});
  shader::QuadInputs inputs = inputs_for(*program, shader::Stage::fragment);
  inputs.look_up = [](const shader::Lookup& lookup, std::span<const shader::Quad* const> operands) {
    std::vector<float> given;
    for (const shader::Quad* operand : operands) {
      given.push_back(operand ? shader::to_float((*operand)[3]) : -1);
    }
    CHECK(given == std::vector<float>{1, 2, -1, 3, -1, 7, 8, -1, 9, 10, -1});
    CHECK((lookup.compares && lookup.offset == std::array<std::int8_t, 3>{-3, 5, 0}));
    std::array<shader::Quad, 4> texel{};
    texel[0].fill(shader::to_word(lookup.sampler));
    return texel;
  };
  const auto result = interpret(*program->code(shader::Stage::fragment), inputs);
  CHECK(std::bit_cast<std::array<float, 4>>(result.outputs[0]) == std::array<float, 4>{1, 2, 2, 2});
  CHECK(uniform_of(*program, "s[1].map").first == 2);
}

TEST_CASE("built-in uniforms follow fixed function's state") {
  glsl::FixedState state;
  state.modelview[0][0] = 2;
  state.modelview[2][2] = 4;
  state.modelview[3][1] = 3;
  state.projection[1][1] = 5;
  state.units[3].matrix[3][0] = 6;
  state.units[2].object_planes[3].z = 7;
  state.lights[5] = {.diffuse{0.5, 1, 1, 1}, .position{0, 3, 0, 0}, .spot_cutoff = 60};
  state.materials[1].diffuse.r = 0.25;
  state.fog = {.start = 1, .end = 9};
  const auto [expression, value] =
      GENERATE(table<std::string, float>({{"gl_ModelViewProjectionMatrix[3].y", 15},
                                          {"gl_ModelViewMatrixInverseTranspose[1].w", -3},
                                          {"gl_NormalMatrix[0].x", 0.5},
                                          {"gl_NormalScale", 4},
                                          {"gl_TextureMatrixTranspose[3][0].w", 6},
                                          {"gl_ObjectPlaneQ[2].z", 7},
                                          {"gl_LightSource[5].halfVector.y", std::sqrt(0.5F)},
                                          {"gl_LightSource[i + 5].spotCosCutoff", 0.5},
                                          {"gl_BackLightProduct[5].diffuse.r", 0.125},
                                          {"gl_FrontLightModelProduct.sceneColor.g", 0.04},
                                          {"gl_Fog.scale", 0.125},
                                          {"gl_DepthRange.diff", 1}}));
  const Program program =
      program_of(shader_with("r = " + expression + ";", "", "330 compatibility"));
  std::vector<shader::Word> words = program->initial_words;
  write_fixed_state(*program, state, words);
  shader::QuadInputs inputs = inputs_for(*program, shader::Stage::fragment);
  inputs.uniforms = words;
  INFO(expression);
  CHECK(
      shader::to_float(interpret(*program->code(shader::Stage::fragment), inputs).outputs[0][0]) ==
      Approx(value));
}

TEST_CASE("only the built-in uniforms that are read are listed") {
  const Program program = program_of("void main() { gl_FragColor = gl_LightSource[1].diffuse; }");
  REQUIRE(program->uniforms.size() == 1);
  CHECK(program->uniforms[0].name == "gl_LightSource[1].diffuse");
  CHECK(glsl::reads_fixed_state(*program));
  CHECK(!glsl::reads_fixed_state(*program_of("uniform vec4 c; void main() { gl_FragColor = c; }")));
}

TEST_CASE("ftransform sums as fixed function does") {
  const Program program = program_of("@v void main() { gl_Position = ftransform(); }");
  Random random(2);
  glsl::FixedState state;
  for (int c = 0; c < 4; ++c) {
    std::tie(state.modelview[c], state.projection[c]) =
        std::pair{random.vector<4>(), random.vector<4>()};
  }
  std::vector<shader::Word> words = program->initial_words;
  write_fixed_state(*program, state, words);
  shader::QuadInputs inputs = inputs_for(*program, shader::Stage::vertex, {0.3F});
  inputs.uniforms = words;
  const auto result = interpret(*program->code(shader::Stage::vertex), inputs);
  const mat4 m = state.projection * state.modelview;
  const vec4 position = ((m[0] * 0.3F + m[1] * 0.3F) + m[2] * 0.3F) + m[3] * 0.3F;
  for (int c = 0; c < 4; ++c) CHECK(shader::to_float(result.outputs[c][0]) == position[c]);
}

}  // namespace
}  // namespace rc::test
