#include <cmath>
#include <numbers>

#include "base/errors.h"
#include "shader/code/builder.h"
#include "tests/support/catch.h"

namespace rc::shader {
namespace {

float of(Opcode opcode, float x, float y = 0) {
  return to_float(evaluate(opcode, to_word(x), to_word(y)));
}

std::string optimized_listing(Builder& b, Id result) {
  b.emit(std::array{Pin{port::draw_buffer}}, std::array{result});
  return print(optimize(b.finish()));
}

// sum = x; for (i = 0; i < passes; ++i) sum = sum * x + x
Id polynomial(Builder& b, Id passes) {
  const Id x = b.input({port::varying});
  const Variable sum = b.declare();
  b.set(sum, 0, x);
  b.block([&](Label end) {
    const Variable i = b.declare();
    b.loop({}, [&] {
      b.branch(b.apply(Opcode::iless, b.get(i), passes), {}, [&] { b.leave(end); });
      b.set(sum, 0, b.apply(Opcode::add, b.apply(Opcode::multiply, b.get(sum), x), x));
      b.set(i, 0, b.apply(Opcode::iadd, b.get(i), b.constant(1)));
    });
  });
  return b.get(sum);
}

}  // namespace

TEST_CASE("the transcendental functions are within a few steps of a float") {
  double trigonometric = 0, exponential = 0, logarithmic = 0;
  for (int i = -20000; i <= 20000; ++i) {
    const float x = static_cast<float>(i) / 201;
    const double exact = x;
    trigonometric = std::max({trigonometric, std::abs(of(Opcode::sin, x) - std::sin(exact)),
                              std::abs(of(Opcode::cos, x) - std::cos(exact))});
    const float power = of(Opcode::exp2, x);
    exponential = std::max(exponential, std::abs(power / std::exp2(exact) - 1));
    if (i != 0)
      logarithmic =
          std::max(logarithmic, std::abs(of(Opcode::log2, power) / std::log2(double{power}) - 1));
  }
  CHECK(trigonometric < 2e-7);
  CHECK(exponential < 2.5e-7);
  CHECK(logarithmic < 3.5e-7);
}

TEST_CASE("what GLSL leaves undefined has one value") {
  const float nan = std::nanf(""), infinity = HUGE_VALF;
  CHECK(of(Opcode::cos, 0) == 1);
  CHECK(of(Opcode::sin, std::numbers::pi_v<float> / 2) == 1);
  CHECK(of(Opcode::pow, 2, 10) == 1024);
  CHECK(of(Opcode::pow, 0, 0) == 1);
  CHECK(of(Opcode::pow, 0, 0.5F) == 0);
  CHECK(std::isnan(of(Opcode::pow, -1, 0.5F)));
  CHECK(of(Opcode::log2, 0) == -infinity);
  CHECK(of(Opcode::exp2, 128) == infinity);
  CHECK(of(Opcode::min, nan, 2) == 2);
  CHECK(of(Opcode::max, 2, nan) == 2);
  CHECK(evaluate(Opcode::float_to_int, to_word(nan)) == 0);
  CHECK(evaluate(Opcode::float_to_int, to_word(-infinity)) == 0x8000'0000);
  CHECK(evaluate(Opcode::idivide, 7, 0) == true_word);
  CHECK(evaluate(Opcode::idivide, 0x8000'0000, true_word) == 0x8000'0000);
  CHECK(evaluate(Opcode::shift_left, 1, 33) == 2);
}

TEST_CASE("a loop with a constant course is unrolled, and its steps are joined") {
  Builder b;
  CHECK(optimized_listing(b, polynomial(b, b.constant(2))) ==
        "%0 = -1\n"
        "%1 = input[0]\n"
        "%2 = multiply_add %1 %1 %1\n"
        "%3 = multiply_add %1 %2 %1\n"
        "emit %0 %3\n");
}

TEST_CASE("a long loop stays a loop") {
  Builder b;
  const std::string listing = optimized_listing(b, polynomial(b, b.constant(100'000)));
  CHECK_THAT(listing, ContainsSubstring("end_loop"));
  CHECK(listing.size() < 50'000);
}

TEST_CASE("code that grows without end is refused") {
  Builder b;
  const auto grow = [&] {
    for (const Variable v = b.declare(); true;)
      b.block([&](Label) { b.set(b.declare(1000), 0, b.get(v)); });
  };
  CHECK_THROWS_AS(grow(), InputError);
  CHECK_THROWS_AS(Builder().declare_array(limits::shader_array_words + 1), InputError);
}

TEST_CASE("the validator names a value that has left its loop") {
  Code code;
  code.loops.emplace_back();
  const Id mask = code.append(Opcode::carry, std::array{code.append(Opcode::constant)});
  code.append(Opcode::loop, std::array{mask});
  const Id inner = code.append(Opcode::bit_not, std::array{mask});
  code.append(Opcode::end_loop, std::array{inner});
  CHECK_NOTHROW(validate(code));
  code.append(Opcode::bit_not, std::array{inner});
  CHECK_THROWS_WITH(validate(code),
                    ContainsSubstring("step 5: bit_not uses a value from within a loop"));
}

}  // namespace rc::shader
