// Qualifiers and types.
#include <algorithm>
#include <limits>
#include <utility>

#include "base/text.h"
#include "glsl/limits.h"
#include "glsl/parser/parser.h"

namespace rc::glsl {
namespace {

// Qualifiers must come in this order. A layout may stand anywhere before `centroid`.
constexpr std::string_view qualifier_ranks[] = {"invariant",
                                                "smooth flat noperspective",
                                                "centroid",
                                                "const",
                                                "in out inout uniform attribute varying",
                                                "lowp mediump highp"};

int rank_of(const Token& token) {
  for (int rank = 0; token.kind == Token::keyword && rank < std::ssize(qualifier_ranks); ++rank) {
    if (is_among(token.text, qualifier_ranks[rank])) return rank;
  }
  return -1;
}

template <class Enum>
std::optional<Enum> enumerator_named(std::string_view name) {
  const auto& names = names_of<Enum>();
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

struct LayoutWords {
  std::string_view words;
  Since since;
  int most = -1;  // if they take a number
};

constexpr LayoutWords layout_table[] = {
    {"location",
     {330, 300, Extension::ARB_explicit_attrib_location},
     std::numeric_limits<int>::max()},
    {"index", {330, never, Extension::ARB_explicit_attrib_location}, 1},
    {"origin_upper_left pixel_center_integer",
     {150, never, Extension::ARB_fragment_coord_conventions}},
    {"shared packed std140 row_major column_major",
     {140, 300, Extension::ARB_uniform_buffer_object}},
    {"points lines lines_adjacency triangles triangles_adjacency line_strip triangle_strip",
     since_150},
    {"max_vertices", since_150, limits::geometry_vertices},
};

}  // namespace

bool Stated::has(std::string_view word) const {
  return std::ranges::any_of(words, [&](const auto& entry) { return entry.first == word; });
}

void Stated::allow(std::string_view allowed, std::string_view subject) const {
  for (const auto& [word, where] : words) {
    if (!is_among(word, allowed)) fail(where, "\"{}\" cannot qualify {}", word, subject);
  }
}

bool Parser::at_type() {
  const Token& token = tokens_.peek();
  if (token.kind != Token::word) return token.kind == Token::type;
  const Symbol* const symbol = scopes_.find(token.text);
  return symbol != nullptr && symbol->record != nullptr;
}

// A type that is followed by a parenthesis is a constructor.
bool Parser::at_declaration() {
  if (rank_of(tokens_.peek()) >= 0 || tokens_.at("struct") || tokens_.at("precision") ||
      tokens_.at("layout")) {
    return true;
  }
  if (!at_type()) return false;
  std::size_t ahead = 1;
  for (int open = 0;
       (open > 0 || tokens_.peek(ahead).is("[")) && tokens_.peek(ahead).kind != Token::end;
       ++ahead) {
    open += tokens_.peek(ahead).is("[") - tokens_.peek(ahead).is("]");
  }
  return !tokens_.peek(ahead).is("(");
}

// qualifiers = layout? "invariant"? interpolation? "centroid"? "const"? storage? precision?
Stated Parser::qualifiers() {
  Stated stated;
  Qualifiers& q = stated.qualifiers;
  bool has_layout = false;
  for (int last = -1;;) {
    const Token& token = tokens_.peek();
    if (last < 2 && !has_layout && tokens_.accept("layout")) {
      has_layout = true;
      layout(stated);
      continue;
    }
    const int rank = rank_of(token);
    if (rank < 0) return stated;
    if (rank <= std::exchange(last, rank)) {
      fail(token.where,
           "\"{}\" is out of place; the order is invariant, interpolation, centroid, storage, "
           "precision",
           token.text);
    }
    const std::string_view word = tokens_.take().text;
    if (const auto precision = enumerator_named<Precision>(word)) {
      q.precision = *precision;
      continue;
    }
    stated.words.emplace_back(word, token.where);
    if (rank == 1) q.interpolation = enumerator_named<shader::Interpolation>(word);
    if (rank == 4) {
      const bool is_output = word == "varying" && dialect_.stage != Stage::fragment;
      q.storage = enumerator_named<Storage>(word).value_or(is_output ? Storage::out : Storage::in);
    }
    q.is_invariant = q.is_invariant || word == "invariant";
    q.is_centroid = q.is_centroid || word == "centroid";
    q.is_const = q.is_const || word == "const";
  }
}

// layout = "layout" "(" word ("=" integer)? ("," word ("=" integer)?)* ")"
void Parser::layout(Stated& stated) {
  tokens_.expect("(");
  do {
    if (tokens_.peek().kind < Token::word) tokens_.fail_expecting("a layout qualifier");
    const Token& token = tokens_.take();
    const std::string word = dialect_.is_es() ? std::string(token.text) : lower_case(token.text);
    const auto* row = std::ranges::find_if(layout_table, [&](const LayoutWords& candidate) {
      return is_among(word, candidate.words);
    });
    if (row == std::end(layout_table)) {
      fail(token.where, "{} has no layout qualifier {}", name_of(dialect_.version), token.text);
    }
    checker_.require(token.where, row->since, word);
    std::optional<int> number;
    if (row->most >= 0) {
      tokens_.expect("=");
      if (tokens_.peek().kind != Token::number) tokens_.fail_expecting("a number");
      number = checker_.integer(checker_.literal(tokens_.take()), word);
      if (*number < 0 || *number > row->most) {
        fail(token.where, "{} must be from 0 to {}", word, row->most);
      }
    }
    if (!stated.has(word)) {
      stated.words.emplace_back(word, token.where);
    } else if (enumerator_named<shader::GeometryInput>(word)) {
      fail(token.where, "the layout already has {}", word);
    }
    Qualifiers& q = stated.qualifiers;
    if (word == "location") q.location = number;
    if (word == "index") q.index = number;
    if (word == "origin_upper_left") q.starts_at_top = true;
    if (word == "pixel_center_integer") q.has_whole_centers = true;
    if (word.ends_with("_major")) q.is_row_major = word == "row_major";
    if (const auto packing = enumerator_named<BlockLayout>(word)) stated.block_layout = packing;
    state_once(stated.geometry.input, enumerator_named<shader::GeometryInput>(word), token.where);
    state_once(stated.geometry.output, enumerator_named<shader::GeometryOutput>(word), token.where);
    if (word == "max_vertices") stated.geometry.most_vertices = number;
  } while (tokens_.accept(","));
  tokens_.expect(")");
}

// type = (built-in | struct | name) array?
Type Parser::type_specifier() {
  const Token& token = tokens_.peek();
  Type type;
  if (tokens_.accept("struct")) {
    type = struct_specifier();
  } else if (at_type()) {
    tokens_.take();
    type = token.kind == Token::type
               ? *type_named(token.text)
               : Type{.base = Base::struct_, .record = scopes_.find(token.text)->record};
  } else if (token.kind == Token::word && scopes_.find(token.text) == nullptr) {
    tokens_.fail_if_too_new(token);
    scopes_.fail_unknown(token);
  } else {
    tokens_.fail_expecting("a type");
  }
  if (tokens_.at("[")) checker_.require(token.where, {120, 100}, "an array's size after its type");
  return array_suffix(type);
}

// struct = "struct" name? "{" (precision? type name array? ("," name array?)* ";")+ "}"
Type Parser::struct_specifier() {
  const Token* const name = tokens_.at("{") ? nullptr : &tokens_.name();
  const Nesting nesting(depth_, tokens_.expect("{").where);
  Struct& record = unit_.structs.emplace_back(name != nullptr ? name->text : "");
  const Type whole{.base = Base::struct_, .record = &record};
  do {
    const Stated stated = qualifiers();
    stated.allow("", "a struct's field");
    if (tokens_.at("struct") && dialect_.has({120, 100})) {
      fail(tokens_.peek().where, "define this struct before the one that holds it");
    }
    const Type element = type_specifier();
    do {
      const Token& field = tokens_.name();
      const Type type = array_suffix(element);
      check_unreserved(field);
      precision_of(field.where, stated, type);
      if (type.base == Base::void_ || type.length == Type::unsized) {
        fail(field.where, "a field cannot be of type {}", type);
      }
      if (!record.add(field.text, type)) fail(field.where, "{} is already a field", field.text);
      check_size(field.where, whole, 1);
      check_nesting(field.where, record.depth);
    } while (tokens_.accept(","));
    tokens_.expect(";");
  } while (!tokens_.accept("}"));
  if (name != nullptr) scopes_.declare(*name, {.record = &record});
  return whole;
}

// array = "[" assignment? "]"
Type Parser::array_suffix(const Type& element) {
  const Position& where = tokens_.peek().where;
  if (!tokens_.accept("[")) return element;
  int length = Type::unsized;
  if (!tokens_.at("]")) {
    Expr* const size = assignment();
    if (size->op == Operator::sequence) {
      checker_.require(where, {.desktop = never, .until = Since::es_300}, "a comma in a size");
    }
    length = checker_.integer(size, "an array's size");
    if (length <= 0) fail(size->where, "an array's size must be positive, not {}", length);
    check_size(size->where, element.element(), length);
  }
  tokens_.expect("]");
  if (element.is_array() || tokens_.at("[")) {
    fail(where, "{} has no arrays of arrays", name_of(dialect_.version));
  }
  return element.with_length(length);
}

// Precision changes no result, but ES has rules about it.
Precision Parser::precision_of(const Position& where, const Stated& stated, const Type& type) {
  const Precision own = stated.qualifiers.precision;
  if (type.base > Base::uint && type.base != Base::sampler) {
    if (own != Precision::unstated) fail(where, "{} cannot have a precision", type);
    return own;
  }
  if (!dialect_.is_es()) return Precision::unstated;
  if (own != Precision::unstated) return own;
  const std::string key = type.base == Base::sampler  ? name_of(type.element())
                          : type.base == Base::float_ ? "float"
                                                      : "int";
  const Symbol* const fallback = scopes_.find(key);
  if (fallback == nullptr) {
    fail(where, "{} has no precision; write \"precision highp {};\" before this", type, key);
  }
  return fallback->precision;
}

}  // namespace rc::glsl
