// What a shader declares: variables, interface blocks and functions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/enum.h"
#include "glsl/tree/types.h"

namespace rc::glsl {

struct Block;
struct Builtin;
struct Expr;
struct Stmt;

// `attribute` and `varying` are `in` or `out`, as their stage has it.
RC_ENUM(Storage, plain, in, out, inout, uniform)
RC_ENUM(Precision, unstated, lowp, mediump, highp)
RC_ENUM(BlockLayout, shared, packed, std140)

struct Qualifiers {
  Storage storage = Storage::plain;
  Precision precision = Precision::unstated;
  std::optional<shader::Interpolation> interpolation;
  bool is_const = false;
  bool is_centroid = false;
  bool is_invariant = false;
  bool is_row_major = false;
  bool starts_at_top = false;  // these two are gl_FragCoord's
  bool has_whole_centers = false;
  std::optional<int> location;
  std::optional<int> index;

  bool operator==(const Qualifiers&) const = default;
};

// A member of a block is a variable of its own, with a value for each of the block's instances.
struct Variable {
  std::string_view name;
  Position where;
  Type type;
  Qualifiers qualifiers;
  bool is_global = false;
  bool is_read_only = false;
  Block* block = nullptr;
  std::optional<int> port;  // of a built-in input or output
  int most_elements = limits::shader_array_words;

  std::span<const Word> value;  // of an initialiser that is constant, if it is global or const
  bool has_initializer = false;

  // What the source does with it.
  bool is_mentioned = false;
  bool is_redeclared = false;
  bool is_counter = false;    // of a loop that will likely be unrolled
  bool is_indexed = false;    // at run time, and too widely for a chain of selects
  int extent = 0;             // one more than its greatest constant index
  int whole_mentions = 0;     // those without such an index
  std::uint64_t written = 0;  // a bit for each element that is assigned, or all bits

  bool is_builtin() const { return name.starts_with("gl_"); }
  bool is(Storage storage) const { return qualifiers.storage == storage; }

  std::string full_name() const;  // a user's block's member is "Block.member"

  // Its type, in which an array without a size has the least that will do.
  Type sized_type() const {
    return type.length == Type::unsized ? type.with_length(extent > 0 ? extent : 1) : type;
  }
};

struct Block {
  std::string_view name;
  std::string_view instance;  // empty if its members are in scope by themselves
  Position where;
  Storage storage = Storage::uniform;
  BlockLayout layout = BlockLayout::shared;
  int length = 0;  // as a Type's
  int extent = 0;
  bool is_implicit = false;  // gl_PerVertex, unless it is redeclared
  std::vector<Variable*> members;
  std::unordered_map<std::string_view, Variable*> by_name;
};

struct Parameter {
  Type type;
  Qualifiers qualifiers{Storage::in};
  Variable* variable = nullptr;  // in a definition
};

struct Function {
  std::string_view name;
  Position where;
  Type result;
  Precision precision = Precision::unstated;
  std::vector<Parameter> parameters;
  const Builtin* builtin = nullptr;

  const Stmt* body = nullptr;
  int returns = 0;                       // how many such statements it has
  std::vector<const Expr*> calls;        // of users' functions
  std::vector<const Variable*> globals;  // that it mentions

  bool has_parameters_of(const Function& other) const;  // by their types

  // "mix(vec3, vec3, float)".
  std::string signature() const;
};

}  // namespace rc::glsl
