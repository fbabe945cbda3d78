#include <algorithm>

#include "glsl/library/formulas.h"
#include "glsl/lowering/lowering.h"

namespace rc::glsl {
namespace {

// Computing this much in every lane costs less than a branch around it.
constexpr int cheap = 24;

bool is_cheap(const Expr& expr) { return !expr.has_effects && expr.cost <= cheap; }

Number combine_words(Operator op, const Number& a, const Number& b) {
  switch (op) {
    case Operator::add: return a + b;
    case Operator::subtract: return a - b;
    case Operator::multiply: return a * b;
    case Operator::divide: return a / b;
    case Operator::remainder: return a % b;
    case Operator::shift_left: return a << b;
    case Operator::shift_right: return a >> b;
    case Operator::less: return a < b;
    case Operator::greater: return b < a;
    case Operator::less_equal: return a <= b;
    case Operator::greater_equal: return b <= a;
    case Operator::bit_and:
    case Operator::logical_and: return a & b;
    case Operator::bit_or:
    case Operator::logical_or: return a | b;
    default: return a ^ b;
  }
}

// The operands of a binary expression or an assignment.
Value combine_operands(const Expr& expr, const Value& a, Value b) {
  const Type &left = expr.operands[0]->type, &right = expr.operands[1]->type;
  if (expr.op == Operator::none || expr.op == Operator::sequence) return b;
  if (expr.op == Operator::equal || expr.op == Operator::not_equal) {
    Number all = equal(a[0], b[0]);
    for (std::size_t i = 1; i < a.size(); ++i) all = all & equal(a[i], b[i]);
    return {expr.op == Operator::equal ? all : ~all};
  }
  if (expr.op == Operator::multiply && (left.is_matrix() || right.is_matrix()) &&
      !left.is_scalar() && !right.is_scalar()) {
    return matrix_product(a, b, right.rows);
  }
  b.resize(std::max(a.size(), b.size()), b[0]);
  for (std::size_t i = 0; i < b.size(); ++i) b[i] = combine_words(expr.op, component(a, i), b[i]);
  return b;
}

}  // namespace

void Lowering::bind(const Variable& variable, Place place, int instances) {
  bindings_.insert_or_assign(&variable, Binding{std::move(place), instances});
}

// What is no variable's part is held in a place of its own.
Place Lowering::place_of(const Expr& expr) {
  const Nesting nesting(depth_, expr.where, deepest);
  memory_.spend(1);
  switch (expr.kind) {
    case Expr::constant: {
      Place& table = tables_[expr.words.data()];
      if (!table.home) table = memory_.hold(expr.type, expr.words);
      return table;
    }
    case Expr::name: {
      if (expr.operands.empty()) return place_of(*expr.variable);
      const Number index = value_of(*expr.operands[0])[0];
      const Binding& binding = bindings_.at(expr.variable);
      return instance_of(binding.place, index, binding.instances);
    }
    case Expr::field: return field_of(place_of(*expr.operands[0]), expr.number);
    case Expr::swizzle: return swizzle_of(place_of(*expr.operands[0]), expr.number, expr.type.rows);
    case Expr::index: {
      Place whole = place_of(*expr.operands[0]);
      return part_of(std::move(whole), value_of(*expr.operands[1])[0]);
    }
    default: return memory_.hold(expr.type, value_of(expr));
  }
}

Value Lowering::value_of(const Expr& expr) {
  const Nesting nesting(depth_, expr.where, deepest);
  memory_.spend(expr.operands.size() + 1);
  switch (expr.kind) {
    case Expr::constant: return constant(expr);
    case Expr::unary: return unary(expr);
    case Expr::binary: return chain(expr);
    case Expr::assignment:
    case Expr::post_increment: return assign(expr);
    case Expr::conditional: return conditional(expr);
    case Expr::construction: return construct(expr);
    case Expr::call:
      if (expr.function->builtin != nullptr) return call_builtin(expr);
      return call(definition_of(expr), expr.operands);
    default: return memory_.load(place_of(expr));
  }
}

Value Lowering::constant(const Expr& expr) {
  if (!expr.type.is_scalar()) return memory_.load(place_of(expr));
  return {{builder_, builder_.constant(expr.words[0]), expr.type.base}};
}

Value Lowering::unary(const Expr& expr) {
  Value value = value_of(*expr.operands[0]);
  if (expr.op == Operator::add) return value;
  for (Number& number : value) number = expr.op == Operator::negate ? -number : ~number;
  return value;
}

// a + b + c leans to the left, as far as its source is long.
Value Lowering::chain(const Expr& last) {
  std::vector<const Expr*> links{&last};
  while (links.back()->operands[0]->kind == Expr::binary) {
    links.push_back(links.back()->operands[0]);
  }
  Value value = value_of(*links.back()->operands[0]);
  for (; !links.empty(); links.pop_back()) {
    const Expr& link = *links.back();
    const bool is_logical = link.op == Operator::logical_and || link.op == Operator::logical_or;
    value = is_logical && !is_cheap(*link.operands[1])
                ? short_circuit(link, value[0])
                : combine_operands(link, value, value_of(*link.operands[1]));
  }
  return value;
}

Value Lowering::short_circuit(const Expr& expr, const Number& left) {
  const bool is_and = expr.op == Operator::logical_and;
  if (const std::optional<Word> known = left.constant()) {
    return (*known != 0) == is_and ? value_of(*expr.operands[1]) : Value{left};
  }
  const Place result = memory_.allocate(bool_type, false);
  memory_.store(result, {left});
  builder_.branch((is_and ? left : ~left).id(),
                  [&] { memory_.store(result, value_of(*expr.operands[1])); });
  return memory_.load(result);
}

Value Lowering::assign(const Expr& expr) {
  const Place target = place_of(*expr.operands[0]);
  Value value = value_of(*expr.operands[1]);
  Value old = expr.op == Operator::none ? Value() : memory_.load(target);
  value = combine_operands(expr, old, std::move(value));
  memory_.store(target, value);
  if (!expr.label.empty()) note(expr.operands[0]->where, expr.label, expr.type, value);
  return expr.kind == Expr::post_increment ? old : value;
}

Value Lowering::conditional(const Expr& expr) {
  const Number condition = value_of(*expr.operands[0])[0];
  const Expr &yes = *expr.operands[1], &no = *expr.operands[2];
  if (const std::optional<Word> known = condition.constant()) {
    return value_of(*known != 0 ? yes : no);
  }
  if (is_cheap(yes) && is_cheap(no)) {
    Value value = value_of(yes);
    const Value other = value_of(no);
    for (std::size_t i = 0; i < value.size(); ++i) value[i] = select(condition, value[i], other[i]);
    return value;
  }
  const Place result = memory_.allocate(expr.type, false);
  const auto take = [&](const Expr& arm) {
    const Value value = value_of(arm);
    if (!value.empty()) memory_.store(result, value);
  };
  builder_.branch(
      condition.id(), [&] { take(yes); }, [&] { take(no); });
  return expr.type.base == Base::void_ ? Value() : memory_.load(result);
}

Value Lowering::construct(const Expr& expr) {
  const Type &type = expr.type, &first = expr.operands[0]->type;
  Value given;
  for (const Expr* operand : expr.operands) {
    const Value value = value_of(*operand);
    given.insert(given.end(), value.begin(), value.end());
  }
  memory_.spend(given.size());
  if (!type.is_basic()) return given;

  const bool is_diagonal = given.size() == 1, is_resized = first.is_matrix();
  if (!type.is_matrix() || !(is_diagonal || is_resized)) given.resize(type.words(), given[0]);
  for (Number& number : given) number = number.to(type.base);
  if (!type.is_matrix() || !(is_diagonal || is_resized)) return given;
  Value matrix;
  for (int column = 0; column < type.columns; ++column) {
    for (int row = 0; row < type.rows; ++row) {
      const bool is_given =
          is_diagonal ? column == row : column < first.columns && row < first.rows;
      matrix.push_back(is_given ? component(given, column * first.rows + row)
                                : given[0].like(column == row ? 1 : 0));
    }
  }
  return matrix;
}

// A struct or an array has a note for each of its parts, unless those are too many to read.
void Lowering::note(const Position& where, std::string_view label, const Type& type,
                    const Value& value) {
  constexpr std::size_t most_words = 256;
  if (value.size() > most_words || !builder_.is_reachable()) return;
  const shader::SourceLine line = where.line();
  const auto note_leaf = [&](const std::string& name, const Type& leaf, int offset) {
    const int words = leaf.element().words();
    for (int i = 0; i < std::max(leaf.length, 1); ++i) {
      std::array<Id, 16> ids{};
      std::ranges::transform(std::span(value).subspan(offset + i * words, words), ids.begin(),
                             &Number::id);
      memory_.spend((name.size() + line.file.size()) / 8);
      builder_.note({line, leaf.is_array() ? fmt::format("{}[{}]", name, i) : name,
                     static_cast<shader::Scalar>(leaf.base), leaf.columns},
                    std::span(ids).first(words));
    }
  };
  for_each_leaf(std::string(label), type, Packing::tight, 0, note_leaf);
}

}  // namespace rc::glsl
