// What each operation gives, to the bit. The kernels are held to this.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <stdexcept>

#include "shader/code/opcodes.h"
#include "shader/code/series.h"

namespace rc::shader {
namespace {

constexpr Word sign_bit = 0x8000'0000;
constexpr Word quiet_nan = 0x7FC0'0000;
constexpr float infinity = std::numeric_limits<float>::infinity();

template <std::size_t n>
float horner(const std::array<float, n>& terms, float x) {
  float sum = terms[n - 1];
  for (std::size_t i = n - 1; i-- > 0;) sum = terms[i] + x * sum;
  return sum;
}

float least(float a, float b) { return a < b || std::isnan(b) ? a : b; }
float greatest(float a, float b) { return a > b || std::isnan(b) ? a : b; }

float nearest_even(float x) {
  const float size = std::abs(x);
  return size < 0x1p23F ? std::copysign(size + 0x1p23F - 0x1p23F, x) : x;
}

// What would be subnormal is 0, as on a GPU.
float power_of_two(float x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -127.0F, 128.0F);
  const float whole = std::floor(x), f = x - whole;
  return (1 + f * horner(series::exp2, f)) * to_float((static_cast<int>(whole) + 127) << 23);
}

float binary_logarithm(float x) {
  if (!(x >= 0)) return to_float(quiet_nan);
  if (x < std::numeric_limits<float>::min()) return -infinity;
  if (x == infinity) return x;
  const int exponent = (static_cast<int>(to_word(x)) - series::root_half) >> 23;
  const float m = to_float(to_word(x) - (static_cast<Word>(exponent) << 23));
  const float z = (m - 1) / (m + 1);
  return static_cast<float>(exponent) + z * horner(series::log2, z * z);
}

// sin(x + phase * pi), as (-1)^k sin(x - (k - phase) pi).
float sine(float x, float phase) {
  const float shifted = x * std::numbers::inv_pi_v<float> + phase + series::rounder;
  const float turns = shifted - series::rounder - phase;
  const float r = x - turns * series::pi[0] - turns * series::pi[1] - turns * series::pi[2];
  const float square = r * r;
  const float sum = r + r * square * horner(series::sin, square);
  const float bounded = sum > 1 ? 1 : sum < -1 ? -1 : sum;
  return to_float(to_word(bounded) ^ to_word(shifted) << 31);
}

Word truncated(float x) {
  if (std::isnan(x)) return 0;
  return static_cast<std::int32_t>(std::clamp(x, -0x1p31F, 0x1.FFFFFEp30F));
}

Word truth(bool condition) { return condition ? true_word : 0; }

}  // namespace

Word evaluate(Opcode opcode, Word a, Word b, Word c, Word d) {
  const float x = to_float(a), y = to_float(b), z = to_float(c), w = to_float(d);
  const auto i = static_cast<std::int32_t>(a), j = static_cast<std::int32_t>(b);
  switch (opcode) {
    case Opcode::add: return to_word(x + y);
    case Opcode::subtract: return to_word(x - y);
    case Opcode::multiply: return to_word(x * y);
    case Opcode::divide: return to_word(x / y);
    case Opcode::min: return to_word(least(x, y));
    case Opcode::max: return to_word(greatest(x, y));
    case Opcode::negate: return a ^ sign_bit;
    case Opcode::abs: return a & ~sign_bit;
    case Opcode::floor: return to_word(std::floor(x));
    case Opcode::fract: return to_word(x - std::floor(x));
    case Opcode::round_even: return to_word(nearest_even(x));
    case Opcode::sqrt: return to_word(std::sqrt(x));
    case Opcode::exp2: return to_word(power_of_two(x));
    case Opcode::log2: return to_word(binary_logarithm(x));
    case Opcode::pow: return to_word(y == 0 ? 1 : power_of_two(y * binary_logarithm(x)));
    case Opcode::sin: return to_word(sine(x, 0));
    case Opcode::cos: return to_word(sine(x, 0.5F));
    case Opcode::less: return truth(x < y);
    case Opcode::less_equal: return truth(x <= y);
    case Opcode::equal: return truth(x == y);

    case Opcode::iadd: return a + b;
    case Opcode::isubtract: return a - b;
    case Opcode::imultiply: return a * b;
    case Opcode::idivide: return b == 0 ? true_word : static_cast<Word>(std::int64_t{i} / j);
    case Opcode::udivide: return b == 0 ? true_word : a / b;
    case Opcode::imin: return std::min(i, j);
    case Opcode::imax: return std::max(i, j);
    case Opcode::iless: return truth(i < j);
    case Opcode::uless: return truth(a < b);
    case Opcode::iequal: return truth(a == b);
    case Opcode::shift_left: return a << (b & 31);
    case Opcode::ishift_right: return i >> (b & 31);
    case Opcode::ushift_right: return a >> (b & 31);

    case Opcode::bit_and: return a & b;
    case Opcode::bit_or: return a | b;
    case Opcode::bit_xor: return a ^ b;
    case Opcode::bit_not: return ~a;
    case Opcode::select: return a != 0 ? b : c;

    case Opcode::float_to_int: return truncated(x);
    case Opcode::float_to_uint:
      return x >= 0x1p31F ? truncated(x - 0x1p31F) | sign_bit : truncated(x);
    case Opcode::int_to_float: return to_word(static_cast<float>(i));
    case Opcode::uint_to_float: return to_word(static_cast<float>(a));
    case Opcode::float_bits: return std::isnan(x) ? quiet_nan : a;

    case Opcode::multiply_add: return to_word(x * y + z);
    case Opcode::multiply_sub: return to_word(x * y - z);
    case Opcode::sub_multiply: return to_word(z - x * y);
    case Opcode::dot2: return to_word(x * y + z * w);
    case Opcode::mix: return to_word(x + (y - x) * z);
    case Opcode::clamp: return to_word(least(greatest(x, y), z));
    case Opcode::and_not: return a & ~b;
    default: throw std::logic_error("only a pure operation can be evaluated");
  }
}

}  // namespace rc::shader
