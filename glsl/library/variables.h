// The built-in inputs, outputs and constants, and the names of the built-in uniforms.
#pragma once

#include <span>
#include <string_view>

#include "glsl/text/dialect.h"
#include "glsl/tree/symbols.h"

namespace rc::glsl {

struct BuiltinVariable {
  std::string_view name;
  std::string_view type;
  int port;
  int input_of;  // Stages; a geometry shader has those that a vertex shader writes in gl_in
  int output_of;
  Since since;
  int most_elements = 0;  // of an array

  bool is_per_vertex() const { return (output_of & in_vertex) != 0; }
};

struct BuiltinConstant {
  std::string_view name;
  int value;
  Since since;
};

struct BuiltinUniform {
  std::string_view name;
  std::string_view type;
  int length = 0;
  int variant = 0;  // which of those that share a type: a side, a coordinate or a matrix
  Since since = only_compatibility;
};

// One of a struct's fields.
struct BuiltinField {
  std::string_view name;
  std::string_view type;
};

// A name has a row for each of its meanings.
std::span<const BuiltinVariable> builtin_variables();
std::span<const BuiltinConstant> builtin_constants();
std::span<const BuiltinUniform> builtin_uniforms();

// None unless the struct is built in.
std::vector<BuiltinField> builtin_fields(std::string_view record);

}  // namespace rc::glsl
