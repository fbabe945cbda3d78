#include "glsl/library/number.h"

#include <bit>
#include <cstdint>

namespace rc::glsl {
namespace {

struct Opcodes {
  Opcode of_floats;
  Opcode of_ints = of_floats;
  Opcode of_uints = of_ints;
};

// A comparison gives a boolean, and all else its first operand's type.
Number apply_to_pair(const Opcodes& opcodes, const Number& a, const Number& b,
                     bool compares = false) {
  const Number& typed = a.is_literal() ? b : a;
  const Opcode opcode = typed.base() == Base::float_ ? opcodes.of_floats
                        : typed.base() == Base::uint ? opcodes.of_uints
                                                     : opcodes.of_ints;
  const Id first = typed.like(a).id(), second = typed.like(b).id();
  return {typed.builder(), typed.builder().apply(opcode, first, second),
          compares ? Base::bool_ : typed.base()};
}

// Vector units cannot divide integers.
std::optional<Word> unsigned_power_of_two(const Number& x) {
  const auto word = !x.is_literal() && x.base() == Base::uint ? x.constant() : std::nullopt;
  return word && std::has_single_bit(*word) ? word : std::nullopt;
}

bool is_constant_zero(const Number& x) { return !x.is_literal() && x.constant() == 0U; }

bool is_unsigned_pair(const Number& a, const Number& b) {
  return a.base() == Base::uint || b.base() == Base::uint;
}

}  // namespace

Number Number::like(const Number& other) const {
  if (!other.is_literal()) return other;
  const Word word = base_ == Base::float_ ? shader::to_word(static_cast<float>(other.literal_))
                                          : static_cast<std::int64_t>(other.literal_);
  return {*builder_, builder_->constant(word), base_};
}

Number Number::to(Base base) const {
  using enum Opcode;
  if (base == base_) return *this;
  if (base == Base::bool_) return ~glsl::equal(*this, 0);
  const Number bits = as_bits_of(base);
  if (base_ == Base::bool_) return bits & 1;
  if (base == Base::float_) return apply(base_ == Base::int_ ? int_to_float : uint_to_float, bits);
  if (base_ == Base::float_) return apply(base == Base::int_ ? float_to_int : float_to_uint, bits);
  return bits;
}

Number apply(Opcode opcode, const Number& a) {
  return {a.builder(), a.builder().apply(opcode, a.id()), a.base()};
}

// Shaders are full of zeros, in matrices, offsets and empty sums. As drivers do, these two pass
// over them, though IEEE 754 has -0 + 0 = 0, and infinity * 0 = NaN.
Number operator+(const Number& a, const Number& b) {
  if (is_constant_zero(a)) return a.like(b);
  if (is_constant_zero(b)) return b.like(a);
  return apply_to_pair({Opcode::add, Opcode::iadd}, a, b);
}

Number operator-(const Number& a, const Number& b) {
  return apply_to_pair({Opcode::subtract, Opcode::isubtract}, a, b);
}

Number operator*(const Number& a, const Number& b) {
  if (is_constant_zero(a)) return a;
  if (is_constant_zero(b)) return b;
  return apply_to_pair({Opcode::multiply, Opcode::imultiply}, a, b);
}

Number operator/(const Number& a, const Number& b) {
  if (const auto divisor = unsigned_power_of_two(b)) return a >> std::countr_zero(*divisor);
  return apply_to_pair({Opcode::divide, Opcode::idivide, Opcode::udivide}, a, b);
}

Number operator%(const Number& a, const Number& b) {
  if (const auto divisor = unsigned_power_of_two(b)) return a & (*divisor - 1);
  return a - a / b * b;
}

Number operator<<(const Number& a, const Number& b) {
  return apply_to_pair({Opcode::shift_left}, a, b);
}

Number operator>>(const Number& a, const Number& b) {
  return apply_to_pair({a.base() == Base::uint ? Opcode::ushift_right : Opcode::ishift_right}, a,
                       b);
}

Number operator&(const Number& a, const Number& b) {
  return apply_to_pair({Opcode::bit_and}, a, b);
}
Number operator|(const Number& a, const Number& b) { return apply_to_pair({Opcode::bit_or}, a, b); }
Number operator^(const Number& a, const Number& b) {
  return apply_to_pair({Opcode::bit_xor}, a, b);
}

Number operator<(const Number& a, const Number& b) {
  return apply_to_pair({Opcode::less, Opcode::iless, Opcode::uless}, a, b, true);
}

Number operator<=(const Number& a, const Number& b) {
  if ((a.is_literal() ? b : a).base() != Base::float_) return ~(b < a);
  return apply_to_pair({Opcode::less_equal}, a, b, true);
}

Number operator-(const Number& a) {
  return a.base() == Base::float_ ? apply(Opcode::negate, a) : 0 - a;
}

Number operator~(const Number& a) { return apply(Opcode::bit_not, a); }

Number equal(const Number& a, const Number& b) {
  return apply_to_pair({Opcode::equal, Opcode::iequal}, a, b, true);
}

Number min(const Number& a, const Number& b) {
  if (is_unsigned_pair(a, b)) return select(a < b, a, b);
  return apply_to_pair({Opcode::min, Opcode::imin}, a, b);
}

Number max(const Number& a, const Number& b) {
  if (is_unsigned_pair(a, b)) return select(a < b, b, a);
  return apply_to_pair({Opcode::max, Opcode::imax}, a, b);
}

Number clamp(const Number& x, const Number& low, const Number& high) {
  return min(max(x, low), high);
}

Number select(const Number& condition, const Number& yes, const Number& no) {
  const Number typed = condition.as_bits_of((yes.is_literal() ? no : yes).base());
  const Id if_true = typed.like(yes).id(), if_false = typed.like(no).id();
  return {typed.builder(), typed.builder().apply(Opcode::select, typed.id(), if_true, if_false),
          typed.base()};
}

Number dot(const Value& a, const Value& b) {
  Number sum = a[0] * b[0];
  for (std::size_t i = 1; i < a.size(); ++i) sum = sum + a[i] * b[i];
  return sum;
}

}  // namespace rc::glsl
