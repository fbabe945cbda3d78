// Nodes as such, constants, and conversions.
#include <algorithm>
#include <charconv>
#include <limits>

#include "glsl/checker/checker.h"

namespace rc::glsl {
namespace {

std::optional<float> float_in(std::string_view digits) {
  float value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (stop != digits.data() + digits.size()) return {};
  if (error == std::errc()) return value;
  const bool is_tiny = digits.find('-') != digits.npos ||
                       (digits.find_first_of("eE") == digits.npos && digits[0] <= '0');
  return is_tiny ? 0 : std::numeric_limits<float>::infinity();
}

}  // namespace

void check_size(const Position& where, const Type& element, std::int64_t count) {
  if (element.words() * count > limits::shader_array_words) {
    fail(where, "this holds more numbers than the limit of {}", limits::shader_array_words);
  }
}

void Checker::require(const Position& where, const Since& since, std::string_view feature) const {
  if (!dialect_.has(since)) fail(where, "{} {}", feature, dialect_.lack_of(since));
}

Expr* Checker::make(Expr::Kind kind, const Position& where, const Type& type,
                    std::span<Expr* const> operands, Operator op) {
  constexpr int most_cost = 1000;
  Expr expr{.kind = kind, .op = op, .type = type, .where = where};
  int cost = kind >= Expr::unary && kind != Expr::construction ? type.words() : 0;
  for (Expr* const& operand : operands) {
    const bool is_first = &operand == operands.data();
    if (operand->type.length == Type::unsized && !(kind == Expr::index && is_first)) {
      fail(operand->where, "this array needs a size before it is used as a whole");
    }
    const bool is_chain = is_first && kind == Expr::binary && operand->kind == Expr::binary;
    expr.depth = std::max<int>(expr.depth, operand->depth + (is_chain ? 0 : 1));
    expr.known = std::max(expr.known, operand->known);
    expr.has_effects = expr.has_effects || operand->has_effects;
    cost = std::min(cost + operand->cost, most_cost);
  }
  check_nesting(where, expr.depth);
  expr.cost = cost;
  expr.operands = unit_.keep(operands);
  return unit_.keep<Expr>({&expr, 1}).data();
}

Expr* Checker::constant(const Position& where, const Type& type, std::span<const Word> words) {
  Expr* expr = make(Expr::constant, where, type, {});
  expr->words = unit_.keep(words);
  return expr;
}

Expr* Checker::literal(const Token& token) {
  std::string_view digits = token.text;
  const auto drop_suffix = [&](char letter) {
    const bool has_it = (digits.back() | 0x20) == letter;
    if (has_it) digits.remove_suffix(1);
    return has_it;
  };
  if (digits.find_first_of(".eE") != digits.npos && digits.find_first_of("xX") == digits.npos) {
    if (drop_suffix('f')) require(token.where, {110, 300}, "a suffix f");
    const std::optional<float> value = float_in(digits);
    if (!value) fail(token.where, "{} is not a number", token.text);
    return constant(token.where, float_type, std::array{shader::to_word(*value)});
  }
  const bool is_unsigned = drop_suffix('u');
  if (is_unsigned) require(token.where, since_130, "an unsigned integer");
  const std::optional<std::uint64_t> value = integer_in(digits);
  if (!value) fail(token.where, "{} is not a number", token.text);
  if (*value > std::numeric_limits<Word>::max() && dialect_.has(since_130)) {
    fail(token.where, "{} does not fit in 32 bits", token.text);
  }
  return constant(token.where, Type{is_unsigned ? Base::uint : Base::int_},
                  std::array{static_cast<Word>(*value)});
}

Expr* Checker::fold(Expr* expr) {
  if (expr->kind == Expr::constant) return expr;
  if (!folder_) folder_ = std::make_unique<Folder>();
  const Value value =
      placing_errors(expr->where, [&] { return folder_->lowering.value_of(*expr); });
  std::vector<Word> words(value.size());
  std::ranges::transform(value, words.begin(),
                         [](const Number& x) { return x.constant().value(); });
  return constant(expr->where, expr->type, words);
}

int Checker::integer(Expr* expr, std::string_view role) {
  if (!expr->type.is_integer() || !expr->type.is_scalar() || !expr->is_constant()) {
    fail(expr->where, "{} must be a constant integer", role);
  }
  return static_cast<int>(fold(expr)->words[0]);
}

bool Checker::converts(const Type& from, const Type& to) const {
  return from == to ||
         (from.is_integer() && to == from.with_base(Base::float_) && dialect_.has({120, never}));
}

Expr* Checker::convert(Expr* expr, const Type& type, std::string_view role) {
  if (expr->type == type && type.length != Type::unsized) return expr;
  if (!converts(expr->type, type)) {
    const bool has_cure =
        expr->type.is_basic() && type.is_basic() && expr->type.words() == type.words();
    fail(expr->where, "{} must be of type {}, not {}{}", role, type, expr->type,
         has_cure ? fmt::format("; write {}(...)", type) : "");
  }
  return make(Expr::construction, expr->where, type, {&expr, 1});
}

// Integers beside floats become floats, in the versions that allow it.
void Checker::balance(Expr*& a, Expr*& b) {
  if (a->type.base != Base::float_ && b->type.base != Base::float_) return;
  for (Expr** side : {&a, &b}) {
    const Type floats = (*side)->type.with_base(Base::float_);
    if (converts((*side)->type, floats)) *side = convert(*side, floats, "");
  }
}

}  // namespace rc::glsl
