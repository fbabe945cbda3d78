// The builder, the optimiser, the scalar interpreter and each SIMD target give the same bits.
#include <algorithm>
#include <cstdlib>
#include <limits>
#include <random>

#include "raster/buffer_pool.h"
#include "raster/kernels.h"
#include "raster/rasterizer.h"
#include "shader/code/interpreter.h"
#include "tests/raster/random_program.h"
#include "tests/support/catch.h"

namespace rc::test {
namespace {

using shader::Opcode;
using shader::Word;
using Lanes = std::vector<std::vector<Word>>;  // the inputs or the outputs of each

Word awkward_float(std::mt19937& dice) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array special{0.0F,
                               -0.0F,
                               0.5F,
                               1.5F,
                               -2.5F,
                               127.9F,
                               128.0F,
                               -126.5F,
                               0x1p23F,
                               0x1p31F,
                               -0x1p31F,
                               0x1p32F,
                               Limits::infinity(),
                               -Limits::infinity(),
                               Limits::quiet_NaN(),
                               Limits::denorm_min(),
                               Limits::max()};
  switch (dice() % 8) {
    case 0: return shader::to_word(special[dice() % special.size()]);
    case 1: return dice();
    default: return shader::to_word(static_cast<float>(dice() % 8001) / 1000 - 4);
  }
}

Lanes random_inputs(std::mt19937& dice, int count) {
  Lanes lanes(count);
  for (int i = 0; i < count; ++i) {
    if (i % 32 >= 16 && dice() % 16 != 0) {  // so that whole groups go one way
      lanes[i] = lanes[i - 1];
      continue;
    }
    for (int c = 0; c < 4; ++c) lanes[i].push_back(awkward_float(dice));
    for (int c = 0; c < 4; ++c) lanes[i].push_back(dice() >> (c == 0 ? dice() % 32 : 29));
  }
  return lanes;
}

int input_word(const shader::Pin& pin) {
  return 4 * (pin.port - shader::port::varying) + pin.component;
}

Lanes interpreted(const shader::Code& code, const Lanes& inputs, std::span<const Word> uniforms,
                  int loop_passes = limits::loop_passes) {
  Lanes outputs(inputs.size());
  for (std::size_t first = 0; first < inputs.size(); first += 4) {
    shader::QuadInputs given{.uniforms = uniforms, .loop_passes = loop_passes};
    for (const shader::Pin& pin : code.inputs) {
      shader::Quad& quad = given.inputs.emplace_back();
      for (int lane = 0; lane < 4; ++lane) quad[lane] = inputs[first + lane][input_word(pin)];
    }
    const shader::QuadResult result = interpret(code, given);
    for (int lane = 0; lane < 4; ++lane) {
      for (const shader::Quad& output : result.outputs) {
        if (result.emitted[lane] != 0) outputs[first + lane].push_back(output[lane]);
      }
    }
  }
  return outputs;
}

UserShaders shaders_of(shader::Code code, std::vector<Word> uniforms = {}) {
  const auto program = std::make_shared<shader::Linked>();
  program->stages[static_cast<int>(shader::Stage::fragment)] = std::move(code);
  program->initial_words = std::move(uniforms);
  return {program};
}

Lanes run_on(const std::string& simd, const UserShaders& shaders, const Lanes& inputs) {
  raster::BufferPool buffers;
  raster::ShaderPlan plan;
  raster::plan_shader(shaders, {shader::Stage::fragment}, 0, buffers, plan);
  const raster::Bytecode& bytecode = *plan.bytecode;
  raster::ShaderMemory memory;
  memory.prepare(plan);
  for (const raster::PortPlace& port : bytecode.inputs) {
    memory[port] = {};
    for (std::size_t lane = 0; lane < inputs.size(); ++lane) {
      for (int c = 0; c < port.words; ++c)
        memory[port][c].values[lane] = shader::to_float(inputs[lane][input_word(port.port) + c]);
    }
  }
  raster::kernels_for(simd).run_shader(plan, memory, static_cast<int>(inputs.size()), nullptr);
  Lanes outputs(inputs.size());
  for (std::size_t lane = 0; lane < inputs.size(); ++lane) {
    if (bytecode.code.discards && shader::to_word(memory.emitted.values[lane]) == 0) continue;
    for (const shader::Pin& pin : bytecode.code.outputs)
      outputs[lane].push_back(
          shader::to_word(memory[*bytecode.output(pin.port)][pin.component].values[lane]));
  }
  return outputs;
}

// Catch would print every lane.
std::ptrdiff_t first_difference(const Lanes& a, const Lanes& b) {
  const auto place = std::ranges::mismatch(a, b).in1;
  return place == a.end() ? -1 : place - a.begin();
}

}  // namespace

TEST_CASE("random programs give the same bits however they are run") {
  const char* wanted = std::getenv("RENDER_CUBE_CASES");
  for (int seed = 0; seed < (wanted != nullptr ? std::atoi(wanted) : 40); ++seed) {
    CAPTURE(seed);
    std::mt19937 dice(seed);
    const Lanes inputs = random_inputs(dice, 68);
    std::vector<Word> uniforms{shader::to_word(3)};
    while (uniforms.size() < 6) uniforms.push_back(awkward_float(dice));
    const bool has_derivatives = seed % 2 == 1;
    shader::Builder builder;
    RandomProgram(builder, has_derivatives).play(seed);
    const shader::Code code = builder.finish();
    validate(code);

    const Lanes expected = interpreted(code, inputs, uniforms);
    for (std::size_t lane = 0; !has_derivatives && lane < 8; ++lane) {
      DirectRun direct(inputs[lane], uniforms);
      RandomProgram(direct, false).play(seed);
      REQUIRE(direct.outputs == expected[lane]);
    }
    REQUIRE(first_difference(interpreted(optimize(code), inputs, uniforms), expected) == -1);
    const UserShaders shaders = shaders_of(code, uniforms);
    for (const std::string& simd : raster::simd_targets()) {
      CAPTURE(simd);
      REQUIRE(first_difference(run_on(simd, shaders, inputs), expected) == -1);
    }
  }
}

TEST_CASE("each operation gives the bits that define it, on every target") {
  std::mt19937 dice(1);
  for (int number = 0; number < static_cast<int>(Opcode::multiply_add); ++number) {
    const auto opcode = static_cast<Opcode>(number);
    if (!is_pure(opcode) || opcode == Opcode::select) continue;
    CAPTURE(row_of(opcode).name);
    shader::Builder b;
    shader::Id result =
        b.apply(opcode, b.input({shader::port::varying, 0}), b.input({shader::port::varying, 1}));
    if (opcode < Opcode::less) result = b.apply(Opcode::float_bits, result);
    b.emit(std::array{shader::Pin{shader::port::draw_buffer}}, std::array{result});
    const UserShaders shaders = shaders_of(b.finish());
    for (const int shift : {0, 0, 0, 9, 20}) {  // the last two make small integers
      Lanes inputs(raster::batch_size);
      for (std::vector<Word>& lane : inputs) {
        for (int k = 0; k < 2; ++k)
          lane.push_back(static_cast<std::int32_t>(awkward_float(dice)) >> shift);
      }
      const Lanes expected =
          interpreted(*shaders.program->code(shader::Stage::fragment), inputs, {});
      for (const std::string& simd : raster::simd_targets()) {
        CAPTURE(simd, shift);
        REQUIRE(first_difference(run_on(simd, shaders, inputs), expected) == -1);
      }
    }
  }
}

TEST_CASE("an unsigned word converts to the same float, whether or not its top bit may be set") {
  const Lanes inputs(raster::batch_size, std::vector{shader::true_word});
  for (const auto& [opcode, operand, expected] :
       {std::tuple{Opcode::bit_and, Word{0xFF'FFFF}, 16777215.0F},
        {Opcode::bit_and, 0x8000'0000, 0x1p31F},
        {Opcode::ushift_right, 8, 16777215.0F},
        {Opcode::ushift_right, 32, 0x1p32F}}) {
    shader::Builder b;
    const shader::Id word =
        b.apply(opcode, b.input({shader::port::varying, 0}), b.constant(operand));
    b.emit(std::array{shader::Pin{shader::port::draw_buffer}},
           std::array{b.apply(Opcode::uint_to_float, word)});
    CHECK(shader::to_float(run_on("", shaders_of(b.finish()), inputs)[0][0]) == expected);
  }
}

TEST_CASE("each lane's loops end at the limit, whatever the other lanes do") {
  // Two loops in a row, each of as many passes as an input says.
  shader::Builder b;
  const shader::Variable total = b.declare();
  for (const std::uint8_t component : {0, 1}) {
    b.block([&](shader::Label end) {
      const shader::Variable i = b.declare();
      b.loop({"a.frag", 3 + component, 5}, [&] {
        b.branch(b.apply(Opcode::iequal, b.get(i), b.input({shader::port::varying, component})),
                 [&] { b.leave(end); });
        for (const shader::Variable v : {i, total})
          b.set(v, 0, b.apply(Opcode::iadd, b.get(v), b.constant(1)));
      });
    });
  }
  b.emit(std::array{shader::Pin{shader::port::draw_buffer}}, std::array{b.get(total)});
  UserShaders shaders = shaders_of(b.finish());
  const Lanes inputs{{90, 1}, {1, 90}, {~0U, 5}, {60, 60}};
  std::vector<int> lines;
  shaders.loop_limit = std::make_shared<LoopLimit>(
      LoopLimit{100, [&](const shader::SourceLine& where) { lines.push_back(where.line); }});
  for (const std::string& simd : raster::simd_targets()) {
    // The first pass of each loop is unrolled, and so is not counted.
    CHECK(run_on(simd, shaders, inputs) == Lanes{{91}, {91}, {102}, {101}});
    CHECK(lines.front() == 3);
  }
  shaders.loop_limit = std::make_shared<LoopLimit>(LoopLimit{100});
  CHECK_THROWS_WITH(run_on("", shaders, inputs),
                    Catch::Matchers::StartsWith("a.frag:3:5: this loop passed the limit of 100"));
}

}  // namespace rc::test
