// The longer operations of users' shaders, with the bits of shader/code/evaluate.cpp.
#pragma once

#include <limits>
#include <numbers>

#include "raster/simd/lanes.h"
#include "shader/code/opcodes.h"
#include "shader/code/series.h"

RC_SIMD_BEGIN
namespace glsl {

namespace series = shader::series;

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <std::size_t n>
RC_INLINE Float horner(const std::array<float, n>& terms, Float x) {
  Float sum = terms[n - 1];
  for (std::size_t i = n - 1; i-- > 0;) sum = terms[i] + x * sum;
  return sum;
}

RC_INLINE Float least(Float a, Float b) { return select((a < b) | !(b == b), a, b); }
RC_INLINE Float greatest(Float a, Float b) { return select((a > b) | !(b == b), a, b); }

RC_INLINE Float nearest_even(Float x) {
  const Int rounded = as<Int>(abs(x) + 0x1p23F - 0x1p23F) | (as<Int>(x) & INT32_MIN);
  return select(abs(x) < 0x1p23F, as<Float>(rounded), x);
}

// A NaN goes through the bounds and the series.
RC_INLINE Float power_of_two(Float x) {
  x = at_most(128.0F, at_least(-127.0F, x));
  const Float whole = floor(x), f = x - whole;
  const Int scale = as<Int>(whole + (series::rounder + 127)) << 23;
  return (1.0F + f * horner(series::exp2, f)) * as<Float>(scale);
}

RC_INLINE Float binary_logarithm(Float x) {
  const Int exponent = (as<Int>(x) - series::root_half) >> 23;
  const Float m = as<Float>(as<Int>(x) - (exponent << 23));
  const Float z = (m - 1.0F) / (m + 1.0F);
  const Float usual = to_float(exponent) + z * horner(series::log2, z * z);
  const Float small = select(x < 0.0F, Float(not_a_number), -infinity);
  return select(x < std::numeric_limits<float>::min(), small, select(x < infinity, usual, x));
}

template <bool is_cosine>
RC_INLINE Float sine(Float x) {
  const Float half_turns = x * std::numbers::inv_pi_v<float>;
  const Float shifted = (is_cosine ? half_turns + 0.5F : half_turns) + series::rounder;
  const Float turns = is_cosine ? shifted - series::rounder - 0.5F : shifted - series::rounder;
  const Float r = x - turns * series::pi[0] - turns * series::pi[1] - turns * series::pi[2];
  const Float square = r * r;
  const Float sum = r + r * square * horner(series::sin, square);
  return as<Float>(as<Int>(at_most(1.0F, at_least(-1.0F, sum))) ^ as<Int>(shifted) << 31);
}

RC_INLINE Int truncated(Float x) {
  return truncate_to_int(clamp(or_zero(x == x, x), -0x1p31F, 0x1.FFFFFEp30F));
}

RC_INLINE Int truncated_unsigned(Float x) {
  const Mask is_high = x >= 0x1p31F;
  return truncated(select(is_high, x - 0x1p31F, x)) | select(is_high, Int(INT32_MIN), 0);
}

// Both halves are exact, so the sum rounds once.
RC_INLINE Float unsigned_to_float(Int a) {
  return to_float(a >> 16 & 0xFFFF) * 65536.0F + to_float(a & 0xFFFF);
}

RC_INLINE Mask unsigned_less(Int a, Int b) { return (a ^ INT32_MIN) < (b ^ INT32_MIN); }

// No vector unit divides integers. Below 2^23, a quotient of floats cannot round to the next one.
RC_INLINE Int quotient(shader::Opcode opcode, Int a, Int b) {
  const Int sizes = opcode == shader::Opcode::idivide ? abs(a) | abs(b) : a | b;
  if (bits_of(!unsigned_less(sizes, 1 << 23)) == 0) {
    return select(b == 0, Int(-1), truncated(to_float(a) / to_float(b)));
  }
  std::array<shader::Word, lanes> dividends, divisors;
  store(a, dividends.data());
  store(b, divisors.data());
  for (int i = 0; i < lanes; ++i)
    dividends[i] = shader::evaluate(opcode, dividends[i], divisors[i]);
  return load<Int>(dividends.data());
}

}  // namespace glsl
RC_SIMD_END
