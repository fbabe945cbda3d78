// From the tree to a builder's words. Every function is inlined, and every vector taken apart.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "glsl/lowering/memory.h"
#include "glsl/tree/tree.h"

namespace rc::glsl {

// What only the linker knows. A constant expression needs none of it.
struct Surroundings {
  Stage stage = Stage::vertex;
  std::unordered_map<const Function*, const Function*> definitions;  // or null
  std::vector<std::pair<int, shader::DataType>> samplers;            // those that the stage uses
  std::function<void()> emit_vertex;
};

// Its errors about the length of the code name no place.
class Lowering {
 public:
  explicit Lowering(Builder& builder, Surroundings surroundings = {})
      : builder_(builder), memory_(builder), surroundings_(std::move(surroundings)) {}

  Memory& memory() { return memory_; }

  // A member of an array of blocks has the place of its first instance, and the others follow.
  void bind(const Variable& variable, Place place, int instances = 1);
  const Place& place_of(const Variable& variable) const { return bindings_.at(&variable).place; }

  // Makes a variable's home, and gives it any value.
  Place declare(const Variable& variable, const Value* value);

  Value value_of(const Expr& expr);
  Value call(const Function& function, std::span<Expr* const> arguments = {});

  // For a trace.
  void note(const Position& where, std::string_view label, const Type& type, const Value& value);

 private:
  struct Binding {
    Place place;
    int instances;
  };

  // Where a jump goes.
  struct Exits {
    shader::Label break_{};
    shader::Label continue_{};
    shader::Label return_{};
    const Place* result = nullptr;
  };

  // With inlining, the depths of expressions and statements add up.
  static constexpr int deepest = 2 * limits::shader_nesting;

  // expressions.cpp
  Place place_of(const Expr& expr);
  Value constant(const Expr& expr);
  Value unary(const Expr& expr);
  Value chain(const Expr& last);
  Value short_circuit(const Expr& expr, const Number& left);
  Value assign(const Expr& expr);
  Value conditional(const Expr& expr);
  Value construct(const Expr& expr);

  // calls.cpp
  Value call_builtin(const Expr& expr);
  const Function& definition_of(const Expr& call) const;
  Value look_up(const Function& function, std::span<Value> arguments);
  Place pass(const Parameter& parameter, const Expr& argument, Place& target);
  void give_back(const Place& target, Value value);
  Value run_body(const Function& function);

  // statements.cpp
  void run(const Stmt& stmt);
  void run(std::span<const Stmt* const> stmts);
  void initialize(const Stmt& stmt, bool is_declared);
  void choose(std::span<const Stmt* const> arms);
  void repeat(const Stmt& loop);
  void dispatch(const Stmt& stmt);
  void in_block(shader::Label& exit, const std::function<void()>& body);

  Builder& builder_;
  Memory memory_;
  Surroundings surroundings_;
  std::unordered_map<const Variable*, Binding> bindings_;
  std::unordered_map<const Word*, Place> tables_;  // of constants, by their words
  Exits exits_;
  int depth_ = 0;
};

}  // namespace rc::glsl
