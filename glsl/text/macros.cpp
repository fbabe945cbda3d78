#include "glsl/text/macros.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"

namespace rc::glsl {

// The expansions under way, over a reader. They are kept here and not on the call stack, since a
// chain of macros may be as long as its file.
class Macros::Stream {
 public:
  Stream(const Macros& macros, const Reader& read) : macros_(macros), read_(read) {}

  void push(std::vector<Token> tokens, Macro* macro) {
    if (macro != nullptr) macro->is_active = true;
    expansions_.push_back({std::move(tokens), macro});
  }

  Token next() {
    while (!expansions_.empty()) {
      Expansion& last = expansions_.back();
      if (last.next < last.tokens.size()) {
        Token token = last.tokens[last.next++];
        const Macro* macro = macros_.find(token);
        if (macro != nullptr && macro->is_active) token.is_spent = true;
        return token;
      }
      if (last.macro != nullptr) last.macro->is_active = false;
      expansions_.pop_back();
    }
    return read_();
  }

 private:
  struct Expansion {
    std::vector<Token> tokens;
    Macro* macro;
    std::size_t next = 0;
  };

  const Macros& macros_;
  const Reader& read_;
  std::vector<Expansion> expansions_;
};

Macros::Macros(std::deque<std::string>& spellings) : spellings_(spellings) {
  for (const char* name : {"__LINE__", "__FILE__"}) predefine(name, 0);
}

Token Macros::number(int value, const Position& where) {
  return {spellings_.emplace_back(std::to_string(value)), where, Token::number};
}

void Macros::predefine(std::string_view name, int value) {
  by_name_[spellings_.emplace_back(name)] =
      &macros_.emplace_back(Macro{{number(value, {})}, {-1}, -1, true});
}

// define = name ("(" (name ("," name)*)? ")")? token*
void Macros::define(std::span<const Token> line) {
  const Token& name = line[0];
  if (name.kind != Token::word || name.text == "defined") {
    fail(name.where, "expected a macro's name");
  }
  if (name.text.starts_with("GL_")) fail(name.where, "names that start with GL_ are reserved");
  Macro macro;
  std::unordered_map<std::string_view, int> parameters;
  auto next = line.begin() + 1;
  if (next->is("(") && !next->follows_space) {
    macro.parameters = 0;
    for (++next; !next->is(")"); ++next) {
      if (macro.parameters > 0 && !next->is(",")) fail(next->where, "expected \",\" or \")\"");
      if (macro.parameters > 0) ++next;
      if (next->kind != Token::word || !parameters.emplace(next->text, macro.parameters++).second) {
        fail(next->where, "expected a new parameter's name");
      }
    }
    ++next;
  }
  macro.body.assign(next, line.end() - 1);
  for (const Token& token : macro.body) {
    const auto parameter = parameters.find(token.text);
    macro.uses.push_back(parameter == parameters.end() ? -1 : parameter->second);
    if (token.is("#")) fail(token.where, "GLSL has no strings, so a macro cannot use #");
    if (token.is("##") && (&token == &macro.body.front() || &token == &macro.body.back())) {
      fail(token.where, "## needs a token on each side");
    }
  }
  if (const Macro* old = find(name)) {
    if (!old->is_predefined && old->parameters == macro.parameters && old->uses == macro.uses &&
        std::ranges::equal(old->body, macro.body, {}, &Token::text, &Token::text)) {
      return;
    }
    fail(name.where, "the macro {} is already defined as something else", name.text);
  }
  by_name_[name.text] = &macros_.emplace_back(std::move(macro));
}

void Macros::undefine(const Token& name) {
  const Macro* macro = find(name);
  if (macro != nullptr && macro->is_predefined) fail(name.where, "{} is built in", name.text);
  by_name_.erase(name.text);
}

Macros::Macro* Macros::find(const Token& token) const {
  if (token.kind != Token::word || token.is_spent) return nullptr;
  const auto found = by_name_.find(token.text);
  return found == by_name_.end() ? nullptr : found->second;
}

void Macros::spend(std::size_t tokens, const Position& where) {
  tokens_ += tokens;
  if (tokens_ > limits::shader_tokens) {
    fail(where, "with its macros expanded, the shader is longer than the limit of {} tokens",
         limits::shader_tokens);
  }
}

// "defined" (name | "(" name ")")
Token Macros::test_defined(Stream& stream, const Token& keyword) {
  Token name = stream.next();
  const bool has_parentheses = name.is("(");
  if (has_parentheses) name = stream.next();
  if (name.kind != Token::word || (has_parentheses && !stream.next().is(")"))) {
    fail(keyword.where, "expected defined(NAME)");
  }
  return {is_defined(name.text) ? "1" : "0", keyword.where, Token::number};
}

Macros::Arguments Macros::collect(Stream& stream, const Token& name, const Macro& macro) {
  Arguments arguments(1);
  for (int depth = 0;;) {
    const Token token = stream.next();
    if (token.kind == Token::end) {
      fail(name.where, "this use of {} has no closing \")\"", name.text);
    }
    spend(1, name.where);
    depth += token.is("(") - token.is(")");
    if (depth < 0) break;
    if (depth == 0 && token.is(",")) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  if (macro.parameters == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (std::ssize(arguments) != macro.parameters) {
    fail(name.where, "the macro {} takes {}, not {}", name.text,
         counted(macro.parameters, "argument"), arguments.size());
  }
  return arguments;
}

void Macros::paste(Token& left, const Token& right) {
  const std::string& text =
      spellings_.emplace_back(std::string(left.text) + std::string(right.text));
  spend(text.size() / 8, left.where);
  const Token joined = first_token(text);
  if (joined.text.size() != text.size() || text.size() > longest_token) {
    fail(left.where, "## cannot make one token of \"{}\" and \"{}\"", left.text, right.text);
  }
  left = {joined.text, left.where, joined.kind, left.follows_space};
}

// The body's own tokens take the position of the macro's name.
std::vector<Token> Macros::substitute(const Token& name, const Macro& macro,
                                      const Arguments& arguments, bool is_condition) {
  if (name.text == "__LINE__") return {number(name.where.line().line, name.where)};
  if (name.text == "__FILE__") {
    return {number(name.where.file->number_at(name.where.offset), name.where)};
  }
  std::vector<std::optional<std::vector<Token>>> expanded(arguments.size());
  std::vector<Token> out;
  bool has_left = false;  // ## has a token before it, and not an empty argument
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    if (macro.body[i].is("##")) continue;
    const bool follows_paste = i > 0 && macro.body[i - 1].is("##");
    const bool is_pasted =
        follows_paste || (i + 1 < macro.body.size() && macro.body[i + 1].is("##"));
    Token own = macro.body[i];
    own.where = name.where;
    std::span<const Token> piece(&own, 1);
    if (const int use = macro.uses[i]; use >= 0) {
      if (!is_pasted && !expanded[use]) expanded[use] = expand(arguments[use], is_condition);
      piece = is_pasted ? arguments[use] : *expanded[use];
    }
    spend(std::max<std::size_t>(piece.size(), 1), name.where);
    const bool joins = follows_paste && has_left;
    has_left = joins || !piece.empty();
    if (joins && !piece.empty()) {
      paste(out.back(), piece[0]);
      piece = piece.subspan(1);
    }
    out.insert(out.end(), piece.begin(), piece.end());
  }
  if (!out.empty()) out[0].follows_space = name.follows_space;
  return out;
}

void Macros::expand(const Reader& read, std::vector<Token>& out, bool is_condition) {
  Stream stream(*this, read);
  for (Token token = stream.next(); token.kind != Token::end; token = stream.next()) {
    if (is_condition && token.text == "defined") token = test_defined(stream, token);
    Macro* macro = find(token);
    Arguments arguments;
    if (macro != nullptr && macro->parameters >= 0) {
      if (const Token after = stream.next(); after.is("(")) {
        arguments = collect(stream, token, *macro);
      } else {
        stream.push({after}, nullptr);
        macro = nullptr;
      }
    }
    if (macro == nullptr) {
      if (out.size() == limits::shader_tokens) spend(out.size() + 1, token.where);
      out.push_back(token);
      continue;
    }
    const Nesting nesting(depth_, token.where);
    stream.push(substitute(token, *macro, arguments, is_condition), macro);
  }
}

std::vector<Token> Macros::expand(std::span<const Token> tokens, bool is_condition) {
  std::vector<Token> out;
  std::size_t next = 0;
  expand([&] { return next < tokens.size() ? tokens[next++] : Token{}; }, out, is_condition);
  return out;
}

}  // namespace rc::glsl
