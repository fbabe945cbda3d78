#include "shader/code/simplifier.h"

#include <algorithm>
#include <array>
#include <utility>

namespace rc::shader {
namespace {

// The second operand with which an operation gives its first. For a sum that is -0, as -0 + 0 is 0.
std::optional<Word> identity_of(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
    case add: return to_word(-0.0F);
    case multiply:
    case divide: return to_word(1);
    case imultiply:
    case idivide:
    case udivide: return 1;
    case bit_and: return true_word;
    case subtract:
    case iadd:
    case isubtract:
    case shift_left:
    case ishift_right:
    case ushift_right:
    case bit_or:
    case bit_xor:
    case and_not: return 0;
    default: return std::nullopt;
  }
}

// Then its reciprocal is exact.
bool is_power_of_two(Word word) {
  const Word exponent = word >> 23 & 0xFF;
  return (word & 0x7F'FFFF) == 0 && exponent > 0 && exponent < 254;
}

}  // namespace

Id Simplifier::make(Opcode opcode, std::span<const Id> in, Word immediate) {
  const Kind kind = row_of(opcode).kind;
  if (kind == Kind::memory || kind == Kind::effect) return append(opcode, in, immediate);
  if (const Id folded = fold(opcode, in, immediate); folded != Id::none) return folded;
  std::array<Id, 4> ordered{};
  if (kind == Kind::symmetric) {  // a constant comes second
    std::ranges::copy(in, ordered.begin());
    const auto rank = [&](Id id) { return std::pair(is(id, Opcode::constant), id); };
    if (rank(in[1]) < rank(in[0])) std::swap(ordered[0], ordered[1]);
    in = std::span(ordered).first(in.size());
  }
  const Id simpler = is_pure(opcode) ? simplify(opcode, in) : Id::none;
  return simpler != Id::none ? simpler : share(opcode, in, immediate);
}

Id Simplifier::fold(Opcode opcode, std::span<const Id> in, Word immediate) {
  if (!is_pure(opcode) && opcode != Opcode::read) return Id::none;
  std::array<Word, 4> words{};
  for (std::size_t k = 0; k < in.size(); ++k) {
    if (!is(in[k], Opcode::constant)) return Id::none;
    words[k] = code_[in[k]].immediate;
  }
  if (opcode != Opcode::read)
    return constant(evaluate(opcode, words[0], words[1], words[2], words[3]));
  if (immediate == memory::uniforms) return make(Opcode::uniform, {}, words[0]);
  if (immediate != memory::constants) return Id::none;
  return constant(words[0] < code_.constants.size() ? code_.constants[words[0]] : 0);
}

Id Simplifier::simplify(Opcode opcode, std::span<const Id> in) {
  using enum Opcode;
  const Id a = in[0];
  if (opcode == select) return simplify_select(a, in[1], in[2]);
  if ((opcode == negate || opcode == bit_not) && is(a, opcode)) return operand(a, 0);
  if (opcode == abs && (is(a, abs) || is(a, negate))) return make(abs, {operand(a, 0)});
  if (opcode == uint_to_float && is_below_2_to_31(a)) return make(int_to_float, {a});
  if (in.size() != 2) return Id::none;

  const Id b = in[1];
  const std::optional<Word> right = constant_of(b);
  if (right && right == identity_of(opcode)) return a;
  switch (opcode) {
    case add:
      if (is(a, negate)) return make(subtract, {b, operand(a, 0)});
      return is(b, negate) ? make(subtract, {a, operand(b, 0)}) : Id::none;
    case subtract: return is(b, negate) ? make(add, {a, operand(b, 0)}) : Id::none;
    case multiply: return right == to_word(-1) ? make(negate, {a}) : Id::none;
    case divide:
      if (!right || !is_power_of_two(*right)) return Id::none;
      return make(multiply, {a, this->constant(to_word(1 / to_float(*right)))});
    case imultiply: return right == 0U ? b : Id::none;
    case bit_and:
    case bit_or:
    case and_not: return simplify_logic(opcode, a, b);
    default: return Id::none;
  }
}

// As hashes make their numbers. CPUs convert those in one instruction.
bool Simplifier::is_below_2_to_31(Id id) const {
  if (is(id, Opcode::bit_and)) return constant_of(operand(id, 1)).value_or(true_word) >> 31 == 0;
  return is(id, Opcode::ushift_right) && constant_of(operand(id, 1)).value_or(0) % 32 != 0;
}

Id Simplifier::simplify_logic(Opcode opcode, Id a, Id b) {
  using enum Opcode;
  const std::optional<Word> right = constant_of(b);
  if (opcode == bit_or) return a == b || right == true_word ? b : Id::none;
  if (opcode == bit_and) {
    if (a == b || right == 0U) return b;
    if (is(a, bit_not)) std::swap(a, b);
    return is(b, bit_not) ? make(and_not, {a, operand(b, 0)}) : Id::none;
  }
  if (a == b || right == true_word || constant_of(a) == 0U) return this->constant(0);
  if (constant_of(a) == true_word) return make(bit_not, {b});
  if (is(b, bit_not)) return make(bit_and, {a, operand(b, 0)});
  return Id::none;
}

Id Simplifier::simplify_select(Id mask, Id yes, Id no) {
  using enum Opcode;
  if (const std::optional<Word> word = constant_of(mask)) return *word != 0 ? yes : no;
  if (yes == no) return yes;
  if (constant_of(no) == 0U) return make(bit_and, {mask, yes});
  if (constant_of(yes) == 0U) return make(and_not, {no, mask});
  if (constant_of(yes) == true_word) return make(bit_or, {mask, no});
  if (is(mask, bit_not)) return make(select, {operand(mask, 0), no, yes});
  // A variable that is assigned in both arms of a branch needs a single select.
  if (is(yes, select) && operand(yes, 0) == mask) return make(select, {mask, operand(yes, 1), no});
  for (const int k : {0, 1}) {
    if (is(yes, bit_and) && operand(yes, k) == mask)
      return make(select, {mask, operand(yes, 1 - k), no});
  }
  // One that is assigned under nested branches would pay for each of them.
  if (is(yes, select) && operand(yes, 2) == no) {
    const Id inner = operand(yes, 1);
    return make(select, {make(bit_and, {mask, operand(yes, 0)}), inner, no});
  }
  return Id::none;
}

Id Simplifier::share(Opcode opcode, std::span<const Id> in, Word immediate) {
  if (2 * entries_ > table_.size()) {
    for (const Id id : std::exchange(table_, std::vector<Id>(4 * table_.size(), Id::none))) {
      if (id == Id::none) continue;
      const Step& step = code_[id];
      entry_for(step.opcode, code_.operands_of(step), step.immediate) = id;
    }
  }
  Id& entry = entry_for(opcode, in, immediate);
  if (entry == Id::none) ++entries_;
  if (entry == Id::none || !is_open_[scope_of_[place_of(entry)]])
    entry = append(opcode, in, immediate);
  return entry;
}

Id& Simplifier::entry_for(Opcode opcode, std::span<const Id> in, Word immediate) {
  constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
  std::uint64_t hash = (std::uint64_t{immediate} << 8 | static_cast<unsigned>(opcode)) * golden;
  for (const Id id : in) hash = (std::rotl(hash, 23) + static_cast<Word>(id)) * golden;
  for (std::size_t place = hash >> 32;; ++place) {
    Id& entry = table_[place & (table_.size() - 1)];
    if (entry == Id::none) return entry;
    const Step& step = code_[entry];
    if (step.opcode == opcode && step.immediate == immediate &&
        std::ranges::equal(code_.operands_of(step), in)) {
      return entry;
    }
  }
}

Id Simplifier::append(Opcode opcode, std::span<const Id> in, Word immediate) {
  if (opcode == Opcode::region || opcode == Opcode::loop) {
    open_scopes_.push_back(static_cast<int>(is_open_.size()));
    is_open_.push_back(true);
  } else if (opcode == Opcode::end_region || opcode == Opcode::end_loop) {
    is_open_[open_scopes_.back()] = false;
    open_scopes_.pop_back();
  }
  scope_of_.push_back(row_of(opcode).kind == Kind::source ? 0 : open_scopes_.back());
  return code_.append(opcode, in, immediate);
}

}  // namespace rc::shader
