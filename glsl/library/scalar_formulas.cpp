// The polynomials are minimax fits, whose relative errors are near 1e-7.
#include <initializer_list>
#include <numbers>

#include "glsl/library/formulas.h"

namespace rc::glsl {
namespace {

using std::numbers::pi;

// From the highest power down.
Number polynomial(const Number& x, std::initializer_list<double> coefficients) {
  Number sum = *coefficients.begin();
  for (const double coefficient : std::span(coefficients).subspan(1)) sum = sum * x + coefficient;
  return sum;
}

Number with_sign_of(const Number& x, const Number& size) { return select(x < 0, -size, size); }

// For |x| <= 1.
Number small_atan(const Number& x) {
  const Number square = x * x;
  const Number tail = polynomial(square, {-0.00482251495, 0.0247339997, -0.0602030456, 0.099684678,
                                          -0.140413254, 0.199742138, -0.333323926});
  return x * square * tail + x;
}

// asin |x| if |x| <= 1/2, and otherwise half of acos |x|.
Number reduced_asin(const Number& x, const Number& is_large) {
  const Number square = select(is_large, 0.5 - abs(x) * 0.5, x * x);
  const Number root = select(is_large, sqrt(square), abs(x));
  const Number tail = polynomial(square, {0.0500109307, 0.0400071479, 0.0754093602, 0.16665563});
  return root * square * tail + root;
}

// e^x - 1 for x >= 0, without losing digits near 0.
Number exp_minus_one(const Number& x) {
  const Number tail =
      polynomial(x, {0.0018751598, 0.00793850422, 0.0418083817, 0.166644692, 0.500001073});
  const Number small = x * x * tail + x;
  return select(x < 0.7, small, exp(x) - 1);
}

// The quotient undoes the rounding of 1 + x.
Number log_of_one_plus(const Number& x) {
  const Number sum = x + 1;
  const Number correction = select(x < 1, x / (sum - 1), 1);
  return select(equal(sum, 1), x, log(sum) * correction);
}

// Past this, 1 is lost beside a square.
constexpr double vast = 1 << 14;

}  // namespace

Number abs(const Number& x) {
  return x.base() == Base::float_ ? apply(Opcode::abs, x) : max(x, -x);
}
Number trunc(const Number& x) { return with_sign_of(x, floor(abs(x))); }
Number exp(const Number& x) { return apply(Opcode::exp2, x * std::numbers::log2e); }
Number log(const Number& x) { return apply(Opcode::log2, x) * std::numbers::ln2; }

// Shaders count on small whole powers of negative numbers, which drivers multiply out.
Number pow(const Number& x, const Number& y) {
  const float exponent = shader::to_float(y.constant().value_or(0));
  if (exponent == 1) return x;
  if (exponent == 2) return x * x;
  if (exponent == 3) return x * x * x;
  if (exponent == 4) {
    const Number square = x * x;
    return square * square;
  }
  return {x.builder(), x.builder().apply(Opcode::pow, x.id(), y.id()), Base::float_};
}

Number asin(const Number& x) {
  const Number is_large = 0.5 < abs(x);
  const Number angle = reduced_asin(x, is_large);
  return with_sign_of(x, select(is_large, pi / 2 - angle * 2, angle));
}

Number acos(const Number& x) {
  const Number is_large = 0.5 < abs(x);
  const Number angle = with_sign_of(x, reduced_asin(x, is_large));
  const Number near_end = angle * 2 + select(x < 0, pi, 0);
  return select(is_large, near_end, pi / 2 - angle);
}

Number atan(const Number& x) {
  const Number is_steep = 1 < abs(x);
  const Number angle = small_atan(select(is_steep, 1 / x, x));
  return select(is_steep, select(x < 0, -pi / 2, pi / 2) - angle, angle);
}

// At the origin it is 0.
Number atan2(const Number& y, const Number& x) {
  const Number across = abs(x), up = abs(y);
  const Number is_steep = across < up;
  const Number slope = select(is_steep, across, up) / select(is_steep, up, across);
  Number angle = small_atan(select(equal(across, up), select(0 < up, 1, 0), slope));
  angle = select(is_steep, pi / 2 - angle, angle);
  return with_sign_of(y, select(x < 0, pi - angle, angle));
}

Number sinh(const Number& x) {
  const Number m = exp_minus_one(abs(x));
  return with_sign_of(x, (m + min(m / (m + 1), 1)) * 0.5);
}

Number cosh(const Number& x) {
  const Number e = exp(abs(x));
  return (e + 1 / e) * 0.5;
}

Number tanh(const Number& x) {
  const Number m = exp_minus_one(abs(x) * 2);
  return with_sign_of(x, select(vast * vast < m, 1, m / (m + 2)));
}

Number asinh(const Number& x) {
  const Number size = abs(x), square = x * x;
  const Number more = select(size < vast, square / (sqrt(square + 1) + 1), size - 1);
  return with_sign_of(x, log_of_one_plus(size + more));
}

Number acosh(const Number& x) {
  const Number excess = x - 1;
  return log_of_one_plus(excess + select(x < vast, sqrt(excess * (x + 1)), x));
}

Number atanh(const Number& x) {
  const Number size = abs(x);
  return with_sign_of(x, log_of_one_plus(size * 2 / (1 - size)) * 0.5);
}

// Shaders choose with mix(a, b, step(...)), and need a and b themselves at the ends. The shorter
// a + (b - a) t loses b if a is much larger, so it serves only where the constants show it exact.
Number mix(const Number& a, const Number& b, const Number& t) {
  if (a.constant() && b.constant() && (a + (b - a)).constant() == b.constant()) {
    return (b - a) * t + a;
  }
  const Number from_a = a * (1 - t);
  return from_a + b * t;
}

Number smoothstep(const Number& low, const Number& high, const Number& x) {
  const Number t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - t * 2);
}

Number derivative(Opcode opcode, const Number& x) {
  return x.constant() ? x.like(0) : apply(opcode, x);
}

// A sum with a power of two rounds to the half's last bit, and then counts in such bits.
Number half_of(const Number& x) {
  const Number bits = apply(Opcode::float_bits, x).as_bits_of(Base::uint);
  const Number size = min(abs(x), 65536);
  const Number exponent = max(size, 0x1p-14).as_bits_of(Base::uint) & 0x7F80'0000;
  const Number step = exponent + (13 << 23);
  const Number steps = (size + step.as_bits_of(Base::float_)).as_bits_of(Base::uint) - step;
  const Number finite = (exponent >> 13) - ((127 - 14) << 10) + steps;
  return select(equal(x, x), finite | (bits >> 16 & 0x8000), 0x7E00);
}

Number from_half(const Number& bits) {
  const Number size = bits & 0x7FFF;
  const Number bias = select(size < 0x7C00, size.like((127 - 15) << 23), (255 - 31) << 23);
  const Number tiny = (size.to(Base::float_) * 0x1p-24).as_bits_of(Base::uint);
  const Number word = select(size < 0x400, tiny, (size << 13) + bias);
  return (word | (bits & 0x8000) << 16).as_bits_of(Base::float_);
}

}  // namespace rc::glsl
