// Makes the nodes of expressions, and holds them to the rules of types.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "glsl/checker/scopes.h"
#include "glsl/lowering/lowering.h"

namespace rc::glsl {

class Checker {
 public:
  Checker(Unit& unit, Scopes& scopes) : unit_(unit), dialect_(unit.dialect), scopes_(scopes) {}

  // Fails unless the dialect has it.
  void require(const Position& where, const Since& since, std::string_view feature) const;

  // Whose calls and mentions are being gathered.
  Function& function() const { return *function_; }
  void enter(Function& function) { function_ = &function; }

  // values.cpp
  Expr* literal(const Token& token);
  Expr* constant(const Position& where, const Type& type, std::span<const Word> words);
  Expr* fold(Expr* expr);  // it must be constant
  int integer(Expr* expr, std::string_view role);
  Expr* convert(Expr* expr, const Type& type, std::string_view role);

  // access.cpp
  Expr* name(const Position& where, Variable& variable);
  Expr* member(const Token& name, Block& block, Expr* instance);
  Expr* select(Expr* whole, const Token& part);
  Expr* index(const Position& where, Expr* whole, Expr* index);
  Expr* length(const Position& where, Expr* array);

  // operators.cpp
  Expr* unary(const Token& op, Expr* operand);
  Expr* binary(const Token& token, Expr* left, Expr* right);
  Expr* assign(const Token& token, Expr* target, Expr* value);
  Expr* increment(const Token& op, Expr* target, bool gives_old_value);
  Expr* conditional(const Position& where, Expr* condition, Expr* yes, Expr* no);

  // calls.cpp
  Expr* construct(const Position& where, Type type, std::span<Expr*> arguments);
  Expr* call(const Token& name, std::span<Expr*> arguments);
  Function& declare(Function function, bool is_definition);  // or gives an earlier prototype

 private:
  // The functions of one name.
  struct Family {
    std::vector<Function*> own;
    std::vector<Function*> builtin;
    std::string lack;
  };

  // Constant expressions are lowered like any other, and come out as constants.
  struct Folder {
    Builder builder;
    Lowering lowering{builder};
  };

  Expr* make(Expr::Kind kind, const Position& where, const Type& type,
             std::span<Expr* const> operands, Operator op = Operator::none);
  bool converts(const Type& from, const Type& to) const;
  void balance(Expr*& a, Expr*& b);
  int constant_index(Expr*& index, int count);
  void mark_written(const Expr& target);
  Type result_of(const Token& token, Operator op, Expr*& left, Expr*& right);
  Family& family_of(std::string_view name);
  const Function* best_of(const Token& name, std::span<Function* const> candidates,
                          std::span<Expr* const> arguments, bool is_exact) const;
  [[noreturn]] void fail_call(const Token& name, std::span<Expr* const> arguments);
  void check_offset(const Function& function, std::span<Expr*> arguments);

  Unit& unit_;
  const Dialect& dialect_;
  Scopes& scopes_;
  Function* function_ = &unit_.start;
  std::unordered_map<std::string_view, Family> families_;
  std::unique_ptr<Folder> folder_;
};

// Fails if a variable of this type would be too large.
void check_size(const Position& where, const Type& element, std::int64_t count);

}  // namespace rc::glsl
