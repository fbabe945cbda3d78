// Recursive descent, in one pass. Each function has its rule of the grammar above it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "glsl/checker/checker.h"
#include "glsl/parser/cursor.h"

namespace rc::glsl {

// The qualifiers before a declaration, as they are written.
struct Stated {
  Qualifiers qualifiers;
  std::vector<std::pair<std::string, Position>> words;  // all but precision, with those of a layout
  StatedLayout geometry;
  std::optional<BlockLayout> block_layout;

  bool has(std::string_view word) const;

  // Fails if it has any other word.
  void allow(std::string_view allowed, std::string_view subject) const;
};

// A part of a geometry shader's layout cannot be overruled.
template <class Part>
void state_once(std::optional<Part>& part, const std::optional<Part>& value,
                const Position& where) {
  if (part && value && part != value)
    fail(where, "this conflicts with an earlier layout qualifier");
  if (value) part = value;
}

class Parser {
 public:
  Parser(Unit& unit, Preprocessed text);

  void translation_unit();

 private:
  using Statements = std::vector<const Stmt*>;

  // expressions.cpp
  Expr* expression();
  Expr* assignment();
  Expr* conditional(Expr* condition);
  Expr* binary(Expr* left, int weakest);
  Expr* unary();
  Expr* postfix(Expr* expr, const Token& first);
  Expr* primary();
  Expr* named();
  Expr* block_member(Block& block);
  Expr* call(const Token& name, const std::optional<Type>& constructs);
  Expr* labelled(Expr* expr, const Token& first, const Token& end);

  // statements.cpp
  Stmt& add(Statements& out, Stmt::Kind kind, const Position& where, const Expr* expr = nullptr);
  void statement(Statements& out);
  void scoped_statement(Statements& out);
  void statements_until_brace(Statements& out);
  void if_statement(Stmt& choice);
  void loop_statement(const Token& keyword, Stmt& loop);
  void loop_body(Statements& out, bool has_own_scope);
  const Expr* loop_condition(Statements& out);
  void switch_statement(Stmt& stmt);
  void jump_statement(const Token& keyword, Statements& out);

  // specifiers.cpp
  bool at_type();
  bool at_declaration();
  Stated qualifiers();
  void layout(Stated& stated);
  Type type_specifier();
  Type struct_specifier();
  Type array_suffix(const Type& element);
  Precision precision_of(const Position& where, const Stated& stated, const Type& type);

  // declarations.cpp
  void declaration(Statements& out);
  void precision_statement();
  void invariant_statement();
  void declarator(const Stated& stated, const Type& type, const Token& name, Statements& out);
  void initialize(Variable& variable, Expr* value, Statements& out);
  Variable* redeclared_by(const Variable& again);

  // functions.cpp
  void function(const Stated& stated, const Type& result, const Token& name);
  Parameter parameter();
  void function_body(Function& function);

  // interface.cpp
  void check_global(const Stated& stated, Variable& variable);
  void check_invariant(const Position& where, const Variable& variable) const;
  void check_varying(const Variable& variable) const;
  void size_by_input(const Position& where, int& length, int extent);
  void default_layout(const Stated& stated);
  void block(const Stated& stated);
  void block_members(const Stated& outer, Block& block);
  void check_outputs() const;

  Unit& unit_;
  const Dialect& dialect_;
  bool is_all_invariant_;
  Cursor tokens_;
  Scopes scopes_;
  Checker checker_;
  int depth_ = 0;
  int loops_ = 0;  // that are open
  int switches_ = 0;
  int input_vertices_ = 0;  // as a geometry shader's first array or its layout has them
  Stated block_defaults_;
  std::set<std::pair<Storage, std::string_view>> block_names_;
};

}  // namespace rc::glsl
