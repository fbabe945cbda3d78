// A shader's checked syntax tree, and the unit that owns it.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "glsl/text/preprocessor.h"
#include "glsl/tree/symbols.h"

namespace rc::glsl {

// clang-format off
enum class Operator : std::uint8_t {
  none,
  add, subtract, multiply, divide, remainder,
  shift_left, shift_right, bit_and, bit_or, bit_xor,
  less, greater, less_equal, greater_equal, equal, not_equal,
  logical_and, logical_or, logical_xor, sequence,
  negate, complement
};
// clang-format on

// When a value is known: while compiling, once loops are unrolled, or only when the shader runs.
enum class Known : std::uint8_t { always, unrolled, late };

struct Expr {
  enum Kind : std::uint8_t {
    constant,        // `words`
    name,            // `variable`; in an array of blocks, the operand picks one
    field,           // the operand's, that `number` counts
    swizzle,         // the operand's components, in two bits each of `number`
    index,           // a[b]
    unary,           // op a
    binary,          // a op b
    assignment,      // a op= b
    post_increment,  // the same, but it gives the old value
    conditional,     // a ? b : c
    construction,    // which is also what converts
    call,            // `function`
  };

  Kind kind = constant;
  Operator op = Operator::none;
  Known known = Known::always;
  bool has_effects = false;
  std::int16_t depth = 0;  // a chain such as a + b + c counts once, since no walk recurses along it
  std::int16_t cost = 0;   // roughly its operations, up to a limit
  int number = 0;
  Type type;
  Position where;
  std::span<Expr* const> operands;
  std::span<const Word> words;
  Variable* variable = nullptr;
  const Function* function = nullptr;
  std::string_view label;  // what is assigned, as written, if a trace is to list it

  bool is_constant() const { return known == Known::always; }
};

struct Stmt {
  enum Kind : std::uint8_t {
    expression,
    declaration,  // of `variable`, with any initialiser
    compound,     // `body`
    choice,       // `body` has an arm for each `if` of a chain, and one for a last `else`
    arm,          // `body`, if `expr` is true or absent
    loop,         // `body` has what starts it, and then each pass
    exit_test,    // ends a loop unless `expr` is true
    loop_body,    // `body`, which `continue` leaves
    switch_,      // `body` has statements and labels
    label,        // `expr` is a case's value; `default` has none
    break_,
    continue_,
    return_,
    discard,
  };

  Kind kind;
  Position where;
  const Expr* expr = nullptr;
  const Variable* variable = nullptr;
  std::vector<const Stmt*> body;
  bool is_noted = false;  // a trace lists this declaration
};

// The parts of a geometry shader's layout that a unit states.
struct StatedLayout {
  std::optional<shader::GeometryInput> input;
  std::optional<shader::GeometryOutput> output;
  std::optional<int> most_vertices;
};

int vertices_of(shader::GeometryInput input);

class Unit {
 public:
  Texts texts;
  Dialect dialect;
  StatedLayout geometry;

  std::deque<Struct> structs;
  std::deque<Variable> variables;
  std::deque<Block> blocks;
  std::deque<Function> functions;  // with the built-in ones that it names
  std::deque<Stmt> statements;
  Function start;  // declares the globals that are neither in the interface nor constant

  // A copy that lasts as long as the unit.
  template <class Item>
  std::span<Item> keep(std::span<const Item> items) {
    Item* const first = std::pmr::polymorphic_allocator<Item>(&arena_).allocate(items.size());
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

 private:
  std::pmr::monotonic_buffer_resource arena_;
};

// Visits each function that the roots can reach, once, after those that it calls. `definition_of`
// gives a call's function, or null to pass it over. Recursion is an error.
void walk_calls(std::span<const Function* const> roots,
                const std::function<const Function*(const Expr& call)>& definition_of,
                const std::function<void(const Function&)>& visit);

}  // namespace rc::glsl
