// Variables and their parts.
#include <algorithm>

#include "glsl/checker/checker.h"
#include "glsl/limits.h"

namespace rc::glsl {
namespace {

// A variable stays in registers if its arrays are this short, and a chain of selects indexes them.
// A loop's counter will most likely be constant, so it may range wider.
constexpr int longest_chain = 4, longest_unrolled_chain = 32;

Variable* root_of(const Expr* expr) {
  while (expr->kind == Expr::field || expr->kind == Expr::index) expr = expr->operands[0];
  return expr->kind == Expr::name ? expr->variable : nullptr;
}

template <class Items, class Name>
std::string hint_among(std::string_view unknown, const Items& items, Name name) {
  std::vector<std::string_view> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.push_back(std::invoke(name, item));
  return hint_for(unknown, names);
}

// Two bits for each letter, all of which must come from one set.
int picks_in(const Token& letters, const Type& type) {
  if (letters.text.size() > 4) fail(letters.where, "a swizzle picks at most four components");
  for (const std::string_view set : {"xyzw", "rgba", "stpq"}) {
    if (letters.text.find_first_not_of(set) != set.npos) continue;
    int picks = 0;
    for (int shift = 0; const char letter : letters.text) {
      const auto component = static_cast<int>(set.find(letter));
      if (component >= type.rows) fail(letters.where, "{} has no component {}", type, letter);
      picks |= component << shift;
      shift += 2;
    }
    return picks;
  }
  fail(letters.where, "{} has no field {}; use letters from one of xyzw, rgba and stpq", type,
       letters.text);
}

}  // namespace

Expr* Checker::name(const Position& where, Variable& variable) {
  const bool is_constant = variable.qualifiers.is_const && !variable.value.empty();
  Expr* expr = make(is_constant ? Expr::constant : Expr::name, where, variable.type, {});
  expr->variable = &variable;
  variable.is_mentioned = true;
  ++variable.whole_mentions;
  if (variable.where.file == nullptr) variable.where = where;  // a built-in one's first mention
  if (is_constant) {
    expr->words = variable.value;
    return expr;
  }
  expr->known = variable.is_counter ? Known::unrolled : Known::late;
  if (variable.is_global) function_->globals.push_back(&variable);
  return expr;
}

// Gives -1 for one that is not constant.
int Checker::constant_index(Expr*& index, int count) {
  if (!index->type.is_integer() || !index->type.is_scalar()) {
    fail(index->where, "an index must be an integer, not {}", index->type);
  }
  if (!index->is_constant()) return -1;
  index = fold(index);
  const auto value = static_cast<int>(index->words[0]);
  if (value < 0 || value >= count) {
    fail(index->where, "the index {} is not from 0 to {}", value, count - 1);
  }
  return value;
}

Expr* Checker::member(const Token& member_name, Block& block, Expr* instance) {
  const auto found = block.by_name.find(member_name.text);
  if (found == block.by_name.end()) {
    fail(member_name.where, "{} has no member {}{}", block.name, member_name.text,
         hint_among(member_name.text, block.members, &Variable::name));
  }
  Expr* expr = name(member_name.where, *found->second);
  if (instance == nullptr) return expr;
  const bool is_sized = block.length != Type::unsized;
  const int known = constant_index(instance, is_sized ? block.length : limits::varying_components);
  if (known < 0 && (!is_sized || block.storage == Storage::uniform)) {
    fail(instance->where, "an index into {} must be constant", block.instance);
  }
  block.extent = std::max(block.extent, known + 1);
  expr = make(Expr::name, expr->where, expr->type, {&instance, 1});
  expr->variable = found->second;
  expr->known = Known::late;
  return expr;
}

Expr* Checker::select(Expr* whole, const Token& part) {
  const Type& type = whole->type;
  if (type.is_vector()) {
    const int picks = picks_in(part, type);
    Expr* expr =
        make(Expr::swizzle, part.where, vector_of(type.base, part.text.size()), {&whole, 1});
    expr->number = picks;
    return expr;
  }
  if (type.record == nullptr || type.is_array()) fail(part.where, "{} has no fields", type);
  const auto found = type.record->places.find(part.text);
  if (found == type.record->places.end()) {
    fail(part.where, "{} has no field {}{}", type, part.text,
         hint_among(part.text, type.record->fields, &Struct::Field::name));
  }
  Expr* expr = make(Expr::field, part.where, type.record->fields[found->second].type, {&whole, 1});
  expr->number = found->second;
  return expr;
}

Expr* Checker::index(const Position& where, Expr* whole, Expr* index) {
  const Type& type = whole->type;
  if (!type.is_array() && type.rows == 1) fail(where, "{} cannot be indexed", type);
  Variable* const root = root_of(whole);
  const bool is_sized = type.length != Type::unsized;
  const int known = constant_index(index, is_sized ? type.parts() : root->most_elements);
  if (known >= 0 && whole->kind == Expr::name && type.is_array()) {
    check_size(index->where, type.element(), known + 1);
    root->extent = std::max(root->extent, known + 1);
    --root->whole_mentions;
  }
  if (known < 0 && !is_sized) {
    fail(index->where, "{} must be declared with a size to take an index that is not constant",
         root->name);
  }
  if (known < 0 && type.base == Base::sampler && dialect_.has(since_130) && !dialect_.is_lenient) {
    fail(index->where, "an index into an array of samplers must be constant");
  }
  if (known < 0 && root != nullptr &&
      type.length > (index->known == Known::unrolled ? longest_unrolled_chain : longest_chain)) {
    root->is_indexed = true;
  }
  return make(Expr::index, where, type.part(), std::array{whole, index});
}

Expr* Checker::length(const Position& where, Expr* array) {
  require(where, since_120, "length()");
  if (array->type.length <= 0) {
    fail(where, "only an array with a size has length(), not {}", array->type);
  }
  Expr* count = constant(where, int_type, std::array{static_cast<Word>(array->type.length)});
  if (!array->has_effects) return count;
  return make(Expr::binary, where, int_type, std::array{array, count}, Operator::sequence);
}

void Checker::mark_written(const Expr& target) {
  std::uint64_t elements = ~std::uint64_t{0};
  const Expr* part = &target;
  for (; part->kind == Expr::field || part->kind == Expr::swizzle || part->kind == Expr::index;
       part = part->operands[0]) {
    const Expr* picked = part->kind == Expr::index ? part->operands[1] : nullptr;
    const bool is_known = picked != nullptr && part->operands[0]->type.is_array() &&
                          picked->kind == Expr::constant && picked->words[0] < 64;
    elements = is_known ? std::uint64_t{1} << picked->words[0] : ~std::uint64_t{0};
    for (int i = 0, seen = 0; part->kind == Expr::swizzle && i < part->type.rows; ++i) {
      const int bit = 1 << (part->number >> 2 * i & 3);
      if ((seen & bit) != 0) {
        fail(part->where, "a swizzle that repeats a component cannot be assigned");
      }
      seen |= bit;
    }
  }
  Variable* const variable = part->variable;
  if (variable == nullptr) fail(target.where, "only a variable, or a part of one, can be assigned");
  if (variable->is_read_only) {
    fail(part->where, "{} cannot be assigned, since it is {}", variable->name,
         variable->qualifiers.is_const    ? "const"
         : variable->is(Storage::uniform) ? "a uniform"
                                          : "an input");
  }
  if (target.type.holds(Base::sampler)) fail(target.where, "a sampler cannot be assigned");
  if (target.type.is_array()) require(target.where, {120, 100}, "assigning an array");
  variable->written |= elements;
}

}  // namespace rc::glsl
