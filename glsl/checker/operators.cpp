#include <algorithm>

#include "glsl/checker/checker.h"

namespace rc::glsl {
namespace {

// In the order of Operator.
constexpr std::string_view operator_symbols[] = {
    "",  "+", "-",  "*",  "/",  "%",  "<<", ">>", "&",  "|", "^",
    "<", ">", "<=", ">=", "==", "!=", "&&", "||", "^^", ","};

Operator operator_for(std::string_view symbol) {
  return static_cast<Operator>(std::ranges::find(operator_symbols, symbol) - operator_symbols);
}

bool has_arrays(const Type& type) {
  return type.is_array() || (type.record && type.record->has_array);
}

std::optional<Type> arithmetic_result(Operator op, const Type& a, const Type& b) {
  if (!a.is_numeric() || !b.is_numeric() || a.base != b.base) return {};
  if (a.is_scalar() || b.is_scalar()) return a.is_scalar() ? b : a;
  if (op != Operator::multiply || (a.is_vector() && b.is_vector())) {
    return a == b ? std::optional(a) : std::nullopt;
  }
  if ((a.is_vector() ? a.rows : a.columns) != b.rows) return {};
  return a.is_vector() ? vector_of(Base::float_, b.columns) : matrix_of(b.columns, a.rows);
}

std::optional<Type> binary_result(Operator op, const Type& a, const Type& b) {
  const auto when = [](bool is_valid, const Type& type) {
    return is_valid ? std::optional(type) : std::nullopt;
  };
  const bool are_integers = a.is_integer() && b.is_integer();
  if (op <= Operator::divide) return arithmetic_result(op, a, b);
  if (op == Operator::shift_left || op == Operator::shift_right) {
    return when(are_integers && (b.is_scalar() || a.rows == b.rows), a);
  }
  if (op <= Operator::bit_xor) return are_integers ? arithmetic_result(op, a, b) : std::nullopt;
  if (op <= Operator::greater_equal) {
    return when(a == b && a.is_scalar() && a.is_numeric(), bool_type);
  }
  if (op <= Operator::not_equal) {
    return when(a == b && a.base != Base::void_ && !a.holds(Base::sampler), bool_type);
  }
  return op == Operator::sequence ? b : when(a == bool_type && b == bool_type, bool_type);
}

}  // namespace

Type Checker::result_of(const Token& token, Operator op, Expr*& left, Expr*& right) {
  const Type a = left->type, b = right->type;
  if (op >= Operator::remainder && op <= Operator::bit_xor) {
    require(token.where, since_130, token.text);
  }
  if (op != Operator::sequence) balance(left, right);
  if (const std::optional<Type> result = binary_result(op, left->type, right->type)) return *result;
  const bool is_mixed = a.is_numeric() && b.is_numeric() && left->type.base != right->type.base;
  fail(token.where, "no operator {} for {} and {}{}", token.text, a, b,
       op == Operator::remainder && left->type.base == Base::float_ ? "; use mod()"
       : is_mixed ? "; convert one of them, or write 1.0 for 1"
                  : "");
}

Expr* Checker::unary(const Token& op, Expr* operand) {
  const Type& type = operand->type;
  if (op.is("~")) require(op.where, since_130, op.text);
  if (op.is("!") ? type != bool_type : op.is("~") ? !type.is_integer() : !type.is_numeric()) {
    fail(op.where, "no operator {} for {}", op.text, type);
  }
  return make(Expr::unary, op.where, type, {&operand, 1},
              op.is("+")   ? Operator::add
              : op.is("-") ? Operator::negate
                           : Operator::complement);
}

Expr* Checker::binary(const Token& token, Expr* left, Expr* right) {
  const Operator op = operator_for(token.text);
  const Type type = result_of(token, op, left, right);
  if (op != Operator::sequence && has_arrays(left->type)) {
    require(token.where, since_120, "comparing arrays");
  }
  Expr* expr = make(Expr::binary, token.where, type, std::array{left, right}, op);
  if (op == Operator::sequence && dialect_.has({never, 300})) expr->known = Known::late;
  return expr;
}

Expr* Checker::assign(const Token& token, Expr* target, Expr* value) {
  const Operator op = operator_for(token.text.substr(0, token.text.size() - 1));
  mark_written(*target);
  if (target->type.is_array()) require(token.where, since_120, "assigning an array");
  if (op == Operator::none) {
    value = convert(value, target->type, "the value");
  } else if (Expr* left = target; result_of(token, op, left, value) != target->type) {
    fail(token.where, "no operator {} for {} and {}", token.text, target->type, value->type);
  }
  Expr* expr = make(Expr::assignment, token.where, target->type, std::array{target, value}, op);
  expr->known = Known::late;
  expr->has_effects = true;
  return expr;
}

Expr* Checker::increment(const Token& op, Expr* target, bool gives_old_value) {
  const Type& type = target->type;
  if (!type.is_numeric()) fail(op.where, "no operator {} for {}", op.text, type);
  const Word one = type.base == Base::float_ ? shader::to_word(1) : 1;
  Expr* expr = assign({op.is("++") ? "+=" : "-=", op.where}, target,
                      constant(op.where, Type{type.base}, {&one, 1}));
  if (gives_old_value) expr->kind = Expr::post_increment;
  return expr;
}

Expr* Checker::conditional(const Position& where, Expr* condition, Expr* yes, Expr* no) {
  condition = convert(condition, bool_type, "a condition");
  balance(yes, no);
  const Type& type = yes->type;
  if (type != no->type || type.holds(Base::sampler)) {
    fail(where, "?: cannot choose between {} and {}", type, no->type);
  }
  if (type.is_array()) require(where, since_120, "choosing between arrays");
  return make(Expr::conditional, where, type, std::array{condition, yes, no});
}

}  // namespace rc::glsl
