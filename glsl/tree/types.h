// GLSL's types, and how their words lie in memory.
#pragma once

#include <fmt/core.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "glsl/text/file.h"

namespace rc::glsl {

using shader::SamplerShape;
using shader::Word;

// The first four are those of shader::Scalar.
enum class Base : std::uint8_t { float_, int_, uint, bool_, void_, sampler, struct_ };

// The last two are std140's.
enum class Packing : std::uint8_t { tight, column_major, row_major };

struct Struct;

// No version here has arrays of arrays.
struct Type {
  static constexpr int unsized = -1;

  Base base = Base::void_;
  std::uint8_t rows = 1;
  std::uint8_t columns = 1;
  Base texel = Base::float_;  // these three are a sampler's
  SamplerShape shape = SamplerShape::d2;
  bool compares = false;
  int length = 0;  // 0 unless it is an array
  const Struct* record = nullptr;

  bool operator==(const Type&) const = default;

  bool is_array() const { return length != 0; }
  bool is_basic() const { return base <= Base::bool_ && !is_array(); }
  bool is_scalar() const { return is_basic() && rows == 1; }
  bool is_vector() const { return is_basic() && rows > 1 && columns == 1; }
  bool is_matrix() const { return is_basic() && columns > 1; }
  bool is_numeric() const { return is_basic() && base != Base::bool_; }
  bool is_integer() const { return is_numeric() && base != Base::float_; }

  Type with_base(Base other) const;
  Type with_length(int other) const;
  Type element() const { return with_length(0); }

  // What an index picks, an element, a column or a component, and from how many.
  Type part() const;
  int parts() const { return is_array() ? length : columns > 1 ? columns : rows; }

  // It is of that base, or has an element or a field that is.
  bool holds(Base other) const;

  // A sampler is one word, its number.
  int words(Packing packing = Packing::tight) const;

  // In words, from one of its parts to the next, as a matrix's major vectors lie.
  int stride(Packing packing) const;
};

constexpr Type vector_of(Base base, int rows = 1) {
  return {base, static_cast<std::uint8_t>(rows)};
}
constexpr Type matrix_of(int columns, int rows) {
  return {Base::float_, static_cast<std::uint8_t>(rows), static_cast<std::uint8_t>(columns)};
}

inline constexpr Type float_type{Base::float_}, int_type{Base::int_}, bool_type{Base::bool_};

struct Struct {
  struct Field {
    std::string_view name;
    Type type;
    std::array<int, 3> offsets;  // for each Packing
  };

  explicit Struct(std::string_view its_name);

  // False if the name is taken.
  bool add(std::string_view field, const Type& type);

  std::string_view name;
  std::vector<Field> fields;
  std::unordered_map<std::string_view, int> places;
  std::array<int, 3> words{};
  unsigned bases = 0;  // a bit for each that it holds
  bool has_array = false;
  int depth = 1;
  std::size_t digest;  // of its name and its fields' names and types
};

// For types of two units, whose structs are alike and not the same.
bool is_same(const Type& a, const Type& b);

// Where a member starts, after others that end at `end`.
int aligned(int end, const Type& type, Packing packing);

// One that is built in, such as "ivec3" or "sampler2DShadow".
std::optional<Type> type_named(std::string_view name);

std::string name_of(const Type& type);

// Of its elements, if it is an array.
shader::DataType data_type_of(const Type& type);

shader::Named named(std::string name, const Type& leaf, const Position& where);

// Visits what is no struct, nor an array of them, under names such as "lights[1].colour".
using LeafVisitor = std::function<void(const std::string& name, const Type& type, int offset)>;
void for_each_leaf(const std::string& name, const Type& type, Packing packing, int offset,
                   const LeafVisitor& visit);

}  // namespace rc::glsl

template <>
struct fmt::formatter<rc::glsl::Type> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(const rc::glsl::Type& type, format_context& context) {
    return fmt::format_to(context.out(), "{}", name_of(type));
  }
};
