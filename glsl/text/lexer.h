// Cuts a file into the preprocessor's tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "glsl/text/file.h"

namespace rc::glsl {

// As in C, only so much of a name counts.
inline constexpr std::size_t longest_token = 1024;

struct Token {
  // The parser sorts words into the last three kinds, or else leaves them as names.
  enum Kind : std::uint8_t {
    end,
    newline,
    punctuation,
    number,
    stray,
    word,
    keyword,
    type,
    reserved
  };

  std::string_view text;
  Position where;
  Kind kind = end;
  bool follows_space = false;
  bool is_spent = false;  // a macro's name within its own expansion, which stays as it is

  bool is(std::string_view symbol) const { return kind != word && text == symbol; }
};

// The token with which a text starts. It has no position.
Token first_token(std::string_view text);

// Decimal, octal or hexadecimal, without a suffix.
std::optional<std::uint64_t> integer_in(std::string_view digits);

// How tightly an operator with two operands binds: 1 for ||, up to 11 for *. Otherwise 0.
int precedence_of(const Token& token);

// Whether it is one of the words, which have a space between them.
bool is_among(std::string_view word, std::string_view words);

class Lexer {
 public:
  explicit Lexer(const File& file) : file_(&file) {}

  Token next();
  std::uint32_t offset() const { return offset_; }

 private:
  void skip_spaces();

  const File* file_;
  std::uint32_t offset_ = 0;
};

}  // namespace rc::glsl
