#include "shader/program.h"

#include <functional>

#include "tests/support/catch.h"

namespace rc::shader {
namespace {

Program textured_and_blended() {
  Program p{.varyings = {{8, Type::vec2}, {0, Type::color, Interpolation::flat, true}}};
  const Value weights = p.append(Op::barycentrics);
  const Value uv = p.append(Op::interpolate, std::array{weights}, 0, Type::vec2);
  const Value lod = p.append(Op::implicit_lod, std::array{uv}, 3);
  const Value texel = p.append(Op::sample, std::array{uv, lod}, 3);
  const Value tint = p.append(Op::flat_colors, {}, 1);
  p.append(Op::record, std::array{no_value, tint});
  const Value destination = p.append(Op::destination);
  p.per_sample = destination;
  p.append(Op::store, std::array{p.append(Op::mix, std::array{destination, texel, tint})});
  return p;
}

}  // namespace

TEST_CASE("a program is printed a line at a time") {
  CHECK(print(textured_and_blended()) == R"(varying[0] = smooth vec2 at 8
varying[1] = flat color at 0, two-sided
%0 = weights barycentrics
%1 = vec2 interpolate varying[0] %0
%2 = lod implicit_lod texture[3] %1
%3 = color sample texture[3] %1 %2
%4 = color flat_colors varying[1]
record note[0] _ %4
for each sample:
%6 = color destination attachment[0]
%7 = color mix %6 %3 %4
store attachment[0] %7
)");
}

TEST_CASE("the validator names the instruction at fault, and what is wrong") {
  Program p = textured_and_blended();
  REQUIRE_NOTHROW(validate(p));
  const auto operand = [&](int place, int i) -> Value& {
    return p.operands[p.instructions[place].first_operand + i];
  };
  const std::pair<std::function<void()>, const char*> faults[] = {
      {[&] { operand(3, 1) = 1; }, "3: sample takes lod as operand 1, not vec2"},
      {[&] { operand(7, 1) = 5; }, "7: mix takes color as operand 1, not none"},
      {[&] { operand(7, 0) = 7; }, "7: mix needs an earlier value as operand 0"},
      {[&] { p.instructions[7].operand_count = 2; }, "7: mix needs an earlier value as operand 2"},
      {[&] { p.instructions[2].operand_count = 2; }, "2: implicit_lod has too many operands"},
      {[&] { p.instructions[1].type = Type::scalar; },
       "2: implicit_lod takes vec2 as operand 0, not scalar"},
      {[&] { p.instructions[1].type = Type::vec3; },
       "1: interpolate reads more than its varying's vec2"},
      {[&] { p.instructions[3].type = Type::vec4; }, "3: sample gives color, not vec4"},
      {[&] { p.instructions[1].index = 2; }, "1: interpolate reads no varying of the program"},
      {[&] { p.instructions[7].index = 1; }, "7: mix has an index out of range"},
      {[&] { p.varyings[0].interpolation = Interpolation::flat; },
       "1: interpolate cannot read a flat varying"},
      {[&] { p.per_sample = 7; }, "6: destination must run for each sample"},
  };
  for (const auto& [plant, message] : faults) {
    p = textured_and_blended();
    plant();
    CHECK_THROWS_WITH(validate(p), ContainsSubstring(std::string("instruction ") + message + '\n'));
  }
}

TEST_CASE("no operation has more operands than a stage has room for") {
  for (const Operation& operation : operations) CHECK(operation.operand_count() <= most_operands);
}

}  // namespace rc::shader
