// The names that are in scope. A built-in one is declared when it is first sought.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "glsl/tree/tree.h"

namespace rc::glsl {

// With none of these, the name is a function's or a block's.
struct Symbol {
  Variable* variable = nullptr;
  const Struct* record = nullptr;
  Block* instance = nullptr;
  Precision precision = Precision::unstated;  // the default, under a type's name
  bool is_function = false;
  std::size_t depth = 0;
};

class Scopes {
 public:
  explicit Scopes(Unit& unit) : unit_(unit) {}

  void open() { opened_.push_back(declared_.size()); }
  void close();
  bool is_global() const { return opened_.empty(); }

  // A symbol is good until the next declaration.
  const Symbol* find(std::string_view name);
  const Symbol* find_here(std::string_view name) const;  // in the innermost scope

  // A user's name, which must be new in its scope unless it is that of more functions.
  void declare(const Token& name, Symbol symbol);
  void declare_precision(std::string_view type, Precision precision);

  // Keeps only the block's own members among those of gl_PerVertex, in or out.
  void redeclare_per_vertex(Block& block);

  [[noreturn]] void fail_unknown(const Token& name) const;

 private:
  void add(std::string_view name, Symbol symbol);
  Symbol make_builtin(std::string_view name);
  Variable& make_variable(std::string_view name, const Type& type, Storage storage);
  Block& make_vertex_inputs();
  const Struct* make_struct(std::string_view name);

  Unit& unit_;
  std::unordered_map<std::string_view, std::vector<Symbol>> symbols_;
  std::unordered_map<std::string_view, Symbol> builtins_;
  std::vector<std::string_view> declared_;
  std::vector<std::size_t> opened_;  // how many had been declared when each scope began
  const Block* vertex_outputs_ = nullptr;
};

// Fails for a name that starts with gl_.
void check_unreserved(const Token& name);

}  // namespace rc::glsl
