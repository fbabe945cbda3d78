#include "glsl/tree/types.h"

#include <fmt/format.h>

#include <algorithm>

#include "glsl/text/lexer.h"

namespace rc::glsl {
namespace {

// In the orders of Base and SamplerShape.
constexpr std::string_view scalar_names[] = {"float", "int", "uint", "bool", "void"};
constexpr std::string_view base_prefixes[] = {"", "i", "u", "b"};
constexpr std::string_view shape_names[] = {"1D",      "2D",      "3D",     "Cube", "2DRect",
                                            "1DArray", "2DArray", "Buffer", "2DMS", "2DMSArray"};

int rounded_up(int words, int unit) { return (words + unit - 1) / unit * unit; }

std::size_t mixed(std::size_t digest, std::size_t more) {
  return (digest ^ more) * 0x100'0000'01B3;
}

bool drop_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<Type> sampler_named(Base texel, std::string_view shape) {
  const bool compares = shape.ends_with("Shadow");
  if (compares) shape.remove_suffix(6);
  if (compares && (texel != Base::float_ || is_among(shape, "3D Buffer 2DMS 2DMSArray"))) return {};
  const auto* const found = std::ranges::find(shape_names, shape);
  if (found == std::end(shape_names) || texel == Base::bool_) return {};
  return Type{Base::sampler, 1, 1, texel, static_cast<SamplerShape>(found - shape_names), compares};
}

}  // namespace

Type Type::with_base(Base other) const {
  Type type = *this;
  type.base = other;
  return type;
}

Type Type::with_length(int other) const {
  Type type = *this;
  type.length = other;
  return type;
}

Type Type::part() const { return is_array() ? element() : vector_of(base, columns > 1 ? rows : 1); }

bool Type::holds(Base other) const {
  return base == other ||
         (record != nullptr && (record->bases >> static_cast<int>(other) & 1) != 0);
}

int Type::words(Packing packing) const {
  if (is_array()) return std::max(length, 1) * stride(packing);
  if (record != nullptr) {
    return rounded_up(record->words[static_cast<int>(packing)], packing == Packing::tight ? 1 : 4);
  }
  if (columns == 1 || packing == Packing::tight) return rows * columns;
  return 4 * (packing == Packing::row_major ? rows : columns);
}

int Type::stride(Packing packing) const {
  if (!is_array() && columns == 1) return 1;
  return rounded_up(part().words(packing), packing == Packing::tight ? 1 : 4);
}

int aligned(int end, const Type& type, Packing packing) {
  if (packing == Packing::tight) return end;
  return rounded_up(end, type.is_basic() && !type.is_matrix() && type.rows < 3 ? type.rows : 4);
}

Struct::Struct(std::string_view its_name)
    : name(its_name), digest(std::hash<std::string_view>()(its_name)) {}

bool Struct::add(std::string_view field, const Type& type) {
  if (!places.emplace(field, fields.size()).second) return false;
  Field& added = fields.emplace_back(Field{field, type});
  for (const Packing packing : {Packing::tight, Packing::column_major, Packing::row_major}) {
    const auto p = static_cast<int>(packing);
    added.offsets[p] = aligned(words[p], type, packing);
    words[p] = added.offsets[p] + type.words(packing);
  }
  bases |= 1U << static_cast<int>(type.base);
  has_array = has_array || type.is_array();
  digest = mixed(digest, std::hash<std::string>()(fmt::format("{} {}", type, field)));
  if (const Struct* inner = type.record) {
    bases |= inner->bases;
    has_array = has_array || inner->has_array;
    depth = std::max(depth, inner->depth + 1);
    digest = mixed(digest, inner->digest);
  }
  return true;
}

bool is_same(const Type& a, const Type& b) {
  if (a.record == nullptr || b.record == nullptr) return a == b;
  return a.length == b.length && a.record->digest == b.record->digest &&
         a.record->words == b.record->words;
}

std::optional<Type> type_named(std::string_view name) {
  if (const auto* found = std::ranges::find(scalar_names, name); found != std::end(scalar_names)) {
    return Type{static_cast<Base>(found - scalar_names)};
  }
  const auto is_size = [](char digit) { return digit >= '2' && digit <= '4'; };
  if (drop_prefix(name, "mat")) {
    const bool is_shape = name.size() == 1 || (name.size() == 3 && name[1] == 'x');
    if (!is_shape || !is_size(name.front()) || !is_size(name.back())) return {};
    return matrix_of(name.front() - '0', name.back() - '0');
  }
  Base base = Base::float_;
  for (const Base other : {Base::int_, Base::uint, Base::bool_}) {
    if (base == Base::float_ && drop_prefix(name, base_prefixes[static_cast<int>(other)])) {
      base = other;
    }
  }
  if (drop_prefix(name, "sampler")) return sampler_named(base, name);
  if (!drop_prefix(name, "vec") || name.size() != 1 || !is_size(name[0])) return {};
  return vector_of(base, name[0] - '0');
}

std::string name_of(const Type& type) {
  if (type.length == Type::unsized) return name_of(type.element()) + "[]";
  if (type.is_array()) return fmt::format("{}[{}]", type.element(), type.length);
  if (type.record != nullptr) {
    return std::string(type.record->name.empty() ? "struct" : type.record->name);
  }
  if (type.base == Base::sampler) {
    return fmt::format("{}sampler{}{}", base_prefixes[static_cast<int>(type.texel)],
                       shape_names[static_cast<int>(type.shape)], type.compares ? "Shadow" : "");
  }
  if (type.rows == 1) return std::string(scalar_names[static_cast<int>(type.base)]);
  if (type.columns == 1) {
    return fmt::format("{}vec{}", base_prefixes[static_cast<int>(type.base)], type.rows);
  }
  return type.columns == type.rows ? fmt::format("mat{}", type.rows)
                                   : fmt::format("mat{}x{}", type.columns, type.rows);
}

shader::DataType data_type_of(const Type& type) {
  if (type.base != Base::sampler) {
    return {static_cast<shader::Scalar>(type.base), type.rows, type.columns};
  }
  return {static_cast<shader::Scalar>(type.texel), 1, 1, type.shape, type.compares};
}

shader::Named named(std::string name, const Type& leaf, const Position& where) {
  return {std::move(name), data_type_of(leaf), leaf.length, where.line()};
}

void for_each_leaf(const std::string& name, const Type& type, Packing packing, int offset,
                   const LeafVisitor& visit) {
  if (type.record == nullptr) return visit(name, type, offset);
  if (name.size() > 2 * longest_token) fail({}, "the full name of {:.40}... is too long", name);
  for (int i = 0; i < std::max(type.length, 1); ++i) {
    const std::string prefix = type.is_array() ? fmt::format("{}[{}].", name, i) : name + '.';
    const int first = offset + i * type.element().words(packing);
    for (const Struct::Field& field : type.record->fields) {
      for_each_leaf(prefix + std::string(field.name), field.type, packing,
                    first + field.offsets[static_cast<int>(packing)], visit);
    }
  }
}

}  // namespace rc::glsl
