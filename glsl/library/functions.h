// The built-in functions. A shader pays only for those that it names.
#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "glsl/library/formulas.h"
#include "glsl/text/dialect.h"
#include "glsl/tree/symbols.h"

namespace rc::glsl {

// What a formula cannot do by itself.
enum class Intrinsic : std::uint8_t { transpose, noise, ftransform, emit_vertex, end_primitive };

// A kind of texture lookup. Its arguments are the sampler, the coordinates, a level or gradients if
// it has those, any offset, and any bias.
struct Sampling {
  shader::LookupKind kind = shader::LookupKind::implicit;
  bool is_projective = false;
  bool has_offset = false;
};

struct Builtin {
  using Unary = Number (*)(const Number&);
  using Binary = Number (*)(const Number&, const Number&);
  using Ternary = Number (*)(const Number&, const Number&, const Number&);
  using Whole = Value (*)(Arguments);

  std::string_view name;
  std::string_view signatures;
  std::variant<Unary, Binary, Ternary, Whole, Intrinsic, Sampling>
      body;  // the first three by component
  Since since;
  int stages = in_all_stages;

  // Whether constant arguments make a call constant.
  bool folds() const;
};

struct Overloads {
  std::vector<Function> functions;
  std::string lack;  // if there are none: why not, for a name that another dialect or stage has
};

Overloads builtins_named(std::string_view name, const Dialect& dialect);

// For "did you mean".
std::vector<std::string_view> builtin_function_names(const Dialect& dialect);

// Not for a lookup, or an intrinsic that has effects.
Value evaluate(const Function& function, Arguments arguments);

}  // namespace rc::glsl
