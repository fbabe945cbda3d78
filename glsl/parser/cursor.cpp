#include "glsl/parser/cursor.h"

#include <fmt/format.h>

#include <unordered_map>

#include "glsl/tree/types.h"

namespace rc::glsl {
namespace {

constexpr Since nowhere{never, never};

// Where words are neither allowed nor reserved, they are names like any other.
struct Keywords {
  std::string_view words;
  Since allowed;
  Since reserved = nowhere;
};

// clang-format off
constexpr Keywords keyword_table[] = {
  {"const uniform in out inout struct if else for while do break continue return discard true "
   "false void float int bool vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 "
   "sampler2D samplerCube", {}},
  {"attribute varying", only_legacy, {}},
  {"invariant", {120, 100}},
  {"centroid mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4", since_120},
  {"precision lowp mediump highp", {130, 100}, {120, 100}},
  {"switch default", since_130, {}},
  {"flat", since_130, {130, 100}},
  {"case smooth uint uvec2 uvec3 uvec4 samplerCubeShadow isampler2D isampler3D isamplerCube "
   "isampler2DArray usampler2D usampler3D usamplerCube usampler2DArray", since_130},
  {"noperspective isampler1D isampler1DArray usampler1D usampler1DArray", {130, never}, since_130},
  {"layout", {140, 300, Extension::ARB_explicit_attrib_location}},
  {"layout", {140, 300, Extension::ARB_fragment_coord_conventions}},
  {"layout", {140, 300, Extension::ARB_uniform_buffer_object}},
  {"sampler1D sampler1DShadow", {110, never}, {}},
  {"sampler3D sampler2DShadow", {110, 300}, {}},
  {"sampler2DArray sampler2DArrayShadow", {130, 300, Extension::EXT_texture_array}},
  {"sampler1DArray sampler1DArrayShadow", {130, never, Extension::EXT_texture_array}, since_130},
  {"sampler2DRect sampler2DRectShadow", {140, never, Extension::ARB_texture_rectangle}, {}},
  {"samplerBuffer", {140, never}, since_130},
  {"isamplerBuffer usamplerBuffer isampler2DRect usampler2DRect", {140, never}, {140, 300}},
  {"sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray usampler2DMSArray",
   {150, never, Extension::ARB_texture_multisample}, {150, 300}},

  {"asm class union enum typedef template this goto inline noinline volatile public static extern "
   "external interface long short double half fixed unsigned input output hvec2 hvec3 hvec4 dvec2 "
   "dvec3 dvec4 fvec2 fvec3 fvec4 sampler3DRect sizeof cast namespace using", nowhere, {}},
  {"packed", nowhere, only_legacy},
  {"superp", nowhere, {130, 100}},
  {"common partition active filter image1D image2D image3D imageCube iimage1D iimage2D iimage3D "
   "iimageCube uimage1D uimage2D uimage3D uimageCube image1DArray image2DArray iimage1DArray "
   "iimage2DArray uimage1DArray uimage2DArray image1DShadow image2DShadow image1DArrayShadow "
   "image2DArrayShadow imageBuffer iimageBuffer uimageBuffer", nowhere, since_130},
  {"row_major", nowhere, {130, never}},
  {"coherent restrict readonly writeonly resource atomic_uint patch sample subroutine",
   nowhere, {never, 300}},
};
// clang-format on

Token::Kind kind_of(std::string_view word, const Dialect& dialect) {
  if (word.size() == 1) return Token::word;
  if (dialect.ignores_precision && is_among(word, "precision lowp mediump highp")) {
    return Token::keyword;
  }
  for (const Keywords& row : keyword_table) {
    if (!is_among(word, row.words)) continue;
    if (dialect.has(row.allowed)) return type_named(word) ? Token::type : Token::keyword;
    if (dialect.has(row.reserved)) return Token::reserved;
  }
  return Token::word;
}

}  // namespace

Cursor::Cursor(std::vector<Token> tokens, const Dialect& dialect)
    : tokens_(std::move(tokens)), dialect_(dialect) {
  std::unordered_map<std::string_view, Token::Kind> kinds;
  for (Token& token : tokens_) {
    if (token.kind != Token::word) continue;
    const auto [entry, is_new] = kinds.try_emplace(token.text);
    if (is_new) entry->second = kind_of(token.text, dialect);
    token.kind = entry->second;
  }
}

const Token& Cursor::take() {
  const Token& token = peek();
  if (token.kind != Token::end) ++next_;
  return token;
}

bool Cursor::accept(std::string_view symbol) {
  if (!at(symbol) || peek().kind == Token::reserved) return false;
  ++next_;
  return true;
}

const Token& Cursor::expect(std::string_view symbol) {
  if (at(symbol)) return take();
  // What is missing at the end of a line belongs there, and not where the next token is.
  const Token& last = tokens_[std::max<std::size_t>(next_, 1) - 1];
  const Position& where = last.where;
  if (where.file->text().substr(where.offset).starts_with(last.text) &&
      where.line().line != peek().where.line().line && peek().kind != Token::stray) {
    fail({where.file, static_cast<std::uint32_t>(where.offset + last.text.size())},
         "expected \"{}\"", symbol);
  }
  fail_expecting(fmt::format("\"{}\"", symbol));
}

const Token& Cursor::name() {
  if (peek().kind != Token::word) fail_expecting("a name");
  return take();
}

void Cursor::fail_if_too_new(const Token& name) const {
  for (const Keywords& row : keyword_table) {
    if (!is_among(name.text, row.words) || row.allowed.desktop == never) continue;
    if (!dialect_.has(row.allowed)) {
      fail(name.where, "{} {}", name.text, dialect_.lack_of(row.allowed));
    }
  }
}

void Cursor::fail_expecting(std::string_view what) const {
  const Token& token = peek();
  if (token.kind == Token::end) fail(token.where, "expected {}, but the shader ends", what);
  if (token.kind == Token::stray) {
    fail(token.where, "GLSL has no use for {:.40} outside a comment", token.text);
  }
  if (token.kind == Token::reserved) {
    fail_if_too_new(token);
    fail(token.where, "{} is a reserved word in {}", token.text, name_of(dialect_.version));
  }
  fail(token.where, "expected {}, not \"{}\"", what, token.text);
}

}  // namespace rc::glsl
