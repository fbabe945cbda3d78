// Defines and expands macros, as C++ does, but for strings.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "glsl/text/lexer.h"

namespace rc::glsl {

class Macros {
 public:
  using Reader = std::function<Token()>;

  // `spellings` keeps the text of the tokens that are in no file.
  explicit Macros(std::deque<std::string>& spellings);

  // A line is what follows the directive's name, and its last token is an end.
  void define(std::span<const Token> line);
  void undefine(const Token& name);
  void predefine(std::string_view name, int value);
  bool is_defined(std::string_view name) const { return by_name_.contains(name); }

  // Appends all that it reads before an end. In a condition, `defined` gives 0 or 1.
  void expand(const Reader& read, std::vector<Token>& out, bool is_condition = false);
  std::vector<Token> expand(std::span<const Token> tokens, bool is_condition);

 private:
  struct Macro {
    std::vector<Token> body;
    std::vector<int> uses;  // the parameter that each token of the body names, or -1
    int parameters = -1;    // unless it is called with parentheses
    bool is_predefined = false;
    bool is_active = false;
  };
  class Stream;
  using Arguments = std::vector<std::vector<Token>>;

  Macro* find(const Token& token) const;
  Token number(int value, const Position& where);
  Token test_defined(Stream& stream, const Token& keyword);
  Arguments collect(Stream& stream, const Token& name, const Macro& macro);
  std::vector<Token> substitute(const Token& name, const Macro& macro, const Arguments& arguments,
                                bool is_condition);
  void paste(Token& left, const Token& right);
  void spend(std::size_t tokens, const Position& where);

  std::deque<std::string>& spellings_;
  std::deque<Macro> macros_;  // one that is undefined while its arguments are read must live on
  std::unordered_map<std::string_view, Macro*> by_name_;
  std::size_t tokens_ = 0;
  int depth_ = 0;
};

}  // namespace rc::glsl
