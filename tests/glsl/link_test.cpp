#include "tests/glsl/programs.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

using shader::Stage;
namespace port = shader::port;

TEST_CASE("uniforms have OpenGL's names, and their initial values") {
  const Program program =
      program_of(shader_with("r = lights[1].colour.x + float(on);",
                             "struct Light { vec3 colour; float range[2]; };\nuniform Light "
                             "lights[2]; uniform bool on = true; uniform mat2 idle;"));
  const shader::Uniform& range = uniform_of(*program, "lights[1].range");
  CHECK((range.is_used && range.array_size == 2 && range.first == 8 && range.where.line == 4));
  CHECK(program->initial_words[uniform_of(*program, "on").first] == 1);
  CHECK(!uniform_of(*program, "idle").is_used);
  CHECK(results_of(*program)[0] == 1);
}

TEST_CASE("a uniform block is laid out and read as std140 says") {
  const auto block_with = [](const std::string& statement) {
    return program_of(shader_with(statement,
                                  "struct S { vec2 v; bool b; }; layout(std140) uniform B { float "
                                  "a; vec3 b; float c; float d[2];"
                                  "mat2x3 m; layout(row_major) mat2x3 n; S s[2]; } b[2];"));
  };
  const Program program = block_with("r = b[1].n[i][2] + b[1].s[i].v.y * 100 + b[1].d[i] * 10000;");
  std::vector<std::uint32_t> offsets;
  for (const shader::Uniform& uniform : program->uniforms) offsets.push_back(uniform.first);
  CHECK(offsets == std::vector<std::uint32_t>{0, 16, 28, 32, 64, 96, 144, 152, 160, 168});
  CHECK(uniform_of(*program, "B.n").is_row_major);
  CHECK(uniform_of(*program, "B.d").array_stride == 16);
  CHECK((program->blocks.at(1).name == "B[1]" && program->blocks[1].bytes == 176));

  std::vector<shader::Word> words(44);
  for (int i = 0; i < 44; ++i) words[i] = shader::to_word(i);
  shader::QuadInputs inputs = inputs_for(*program, Stage::fragment);
  inputs.blocks = {{}, words};
  const shader::Quad results = interpret(*program->code(Stage::fragment), inputs).outputs[0];
  CHECK(shader::to_float(results[0]) == 8'37'32);
  CHECK(shader::to_float(results[1]) == 12'41'33);
}

TEST_CASE("varyings are packed by their interpolation, and those that nothing reads are dropped") {
  const Program program = program_of(
      "#version 330 compatibility\n"
      "@v out vec3 a; flat out int b; out vec2 c, idle; centroid out float d; void main() { a = "
      "vec3(1, 2, 3);"
      "b = 4; c = vec2(5, 6); idle = c; d = 7.0; gl_FrontColor = vec4(1); gl_Position = vec4(0); }"
      "@f in vec3 a; flat in int b; in vec2 c, idle; centroid in float d;"
      "void main() { gl_FragColor = vec4(a.z, b, c.y, d); }");
  const shader::Code &vertex = *program->code(Stage::vertex),
                     &fragment = *program->code(Stage::fragment);
  CHECK(!vertex.writes(port::color));
  const auto written = interpret(vertex, inputs_for(*program, Stage::vertex)).outputs;
  shader::QuadInputs inputs;
  std::map<int, std::pair<shader::Interpolation, bool>> manners;
  for (const shader::Pin& pin : fragment.inputs) {
    inputs.inputs.push_back(
        written.at(std::ranges::find(vertex.outputs, shader::Pin{pin.port, pin.component}) -
                   vertex.outputs.begin()));
    const std::pair manner(pin.interpolation, pin.is_centroid);
    CHECK(manners.emplace(pin.port, manner).first->second == manner);
  }
  CHECK(manners.size() == 4);
  const auto colour = interpret(fragment, inputs).outputs;
  for (int c = 0; c < 4; ++c) CHECK(shader::to_float(colour[c][0]) == std::array{3, 4, 6, 7}[c]);
}

TEST_CASE("only the outputs that are written have pins") {
  const Program data = program_of("void main() { gl_FragData[2] = vec4(1); }");
  CHECK(data->code(Stage::fragment)->outputs.size() == 4);
  CHECK((data->code(Stage::fragment)->writes(port::draw_buffer + 2) && !data->broadcasts_color));
  const Program alone =
      program_of("@v varying vec4 v; void main() { gl_Position = gl_TexCoord[1] = v = vec4(1); }");
  CHECK(alone->code(Stage::vertex)->outputs.size() == 8);
  CHECK(alone->code(Stage::vertex)->writes(port::texcoord + 1));
}

TEST_CASE("a layout wins over a binding, and the rest take free locations") {
  const Program program = program_of(
      "#version 330 compatibility\n"
      "@v layout(location = 2) in vec4 a; in vec4 b, idle, c; in mat2 m; in vec3 normal;"
      "void main() { gl_Position = gl_Vertex + a + b + c + vec4(m) + normal.x; }"
      "@f out vec4 p, q; layout(location = 0, index = 1) out vec4 s; void main() { p = q = s = "
      "vec4(1); }",
      {.attributes{{"a", attribute::generic + 7},
                   {"b", attribute::generic + 3},
                   {"normal", attribute::normal}},
       .outputs{{"q", {0, 0}}}});
  std::map<std::string, int> numbers;
  for (const auto& input : program->attributes) numbers[input.name] = input.number;
  for (const auto& output : program->outputs) {
    numbers[output.name] = output.draw_buffer + 10 * output.index;
  }
  constexpr int generic = attribute::generic;
  CHECK(numbers == std::map<std::string, int>{{"a", generic + 2},
                                              {"b", generic + 3},
                                              {"c", generic + 1},
                                              {"m", generic + 4},
                                              {"normal", attribute::normal},
                                              {"gl_Vertex", attribute::position},
                                              {"p", 1},
                                              {"q", 0},
                                              {"s", 10}});
  CHECK(program->code(Stage::fragment)->writes(port::second_source));
}

TEST_CASE("the units of a stage share their functions and globals") {
  CHECK(results_of(*program_of(
            "#version 120\n"
            "@f float g[]; float f(); void main() { g[1] = 2.0; gl_FragColor = vec4(f()); }"
            "@f float g[3]; float k = 5.0; float f() { return g[1] * k; }"))[0] == 10);
}

TEST_CASE("gl_FragCoord follows its layout") {
  const Program program = program_of(
      shader_with("r = gl_FragCoord.y;",
                  "layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;"));
  shader::QuadInputs inputs;
  for (const shader::Pin& pin : program->code(Stage::fragment)->inputs) {
    inputs.inputs.push_back({shader::to_word(pin.port == port::pass_size ? 100 : 0.5F)});
  }
  CHECK(shader::to_float(interpret(*program->code(Stage::fragment), inputs).outputs[0][0]) == 99);
}

TEST_CASE("a geometry shader reads each vertex, and stops at max_vertices") {
  const Program program = program_of(
      "#version 150\n@v out Data { float k; } data; void main() { data.k = 1.0; }"
      "@g layout(lines) in; layout(points, max_vertices = 3) out; in Data { float k; } data[]; out "
      "float v[2];"
      "void main() { for (int n = 0; n < 9; ++n) { v[1] = data[n].k + n * 10; EmitVertex(); } }",
      {.captured{"v[1]"}});
  const shader::Code& code = *program->code(Stage::geometry);
  CHECK(program->captured.at(0).pins == code.outputs);
  shader::QuadInputs inputs;
  for (const shader::Pin& pin : code.inputs) inputs.inputs.push_back({shader::to_word(pin.vertex)});
  std::vector<float> emitted;
  inputs.on_effect = [&](const shader::Step&, std::span<const shader::Quad* const> operands) {
    if ((*operands[0])[0] != 0) emitted.push_back(shader::to_float((*operands[1])[0]));
  };
  interpret(code, inputs);
  CHECK(emitted == std::vector<float>{0, 11, 21});
}

TEST_CASE("transform feedback takes each word once, within its limits") {
  const std::string text =
      "#version 130\n@v out mat2 m; out float v[2]; void main() { gl_Position = vec4(1); }";
  CHECK(
      program_of(text, {.captured{"gl_Position", "m", "v"}})->code(Stage::vertex)->outputs.size() ==
      10);
  CHECK_THAT(error_of(text, {.captured{"v", "v[0]"}}), ContainsSubstring("twice"));
  CHECK_THAT(error_of(text, {.captured{"v[2]"}}), ContainsSubstring("no output"));
}

TEST_CASE("a unit lists its inputs") {
  const auto inputs = inputs_of(*glsl::compile(Stage::fragment,
                                               {"",
                                                "#version 130\nflat in ivec2 a; in float b[3]; "
                                                "void main() { gl_FragColor = gl_Color * b[0]; }"},
                                               {}));
  REQUIRE(inputs.size() == 3);
  CHECK((inputs[0].interpolation == shader::Interpolation::flat && !inputs[0].is_used));
  CHECK((inputs[1].array_size == 3 && inputs[1].is_used && inputs[2].name == "gl_Color"));
}

}  // namespace
}  // namespace rc::test
