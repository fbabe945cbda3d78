// The parser's place among the tokens, whose words it has sorted into keywords, types and names.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "glsl/text/dialect.h"
#include "glsl/text/lexer.h"

namespace rc::glsl {

class Cursor {
 public:
  // The last token is an end, and the cursor never passes it.
  Cursor(std::vector<Token> tokens, const Dialect& dialect);

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  bool at(std::string_view symbol) const { return peek().is(symbol); }

  const Token& take();
  bool accept(std::string_view symbol);
  const Token& expect(std::string_view symbol);
  const Token& name();

  [[noreturn]] void fail_expecting(std::string_view what) const;

  // Fails if the name is a keyword of another version, and says which.
  void fail_if_too_new(const Token& name) const;

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  const Dialect& dialect_;
};

}  // namespace rc::glsl
