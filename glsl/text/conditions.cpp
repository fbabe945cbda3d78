#include "glsl/text/conditions.h"

namespace rc::glsl {
namespace {

// Unsigned, so that it wraps around.
using Bits = std::uint64_t;

Bits combine(std::string_view op, Bits a, Bits b) {
  const auto x = static_cast<std::int64_t>(a), y = static_cast<std::int64_t>(b);
  if (op == "*") return a * b;
  if (op == "/") return y == -1 || y == 0 ? -a : x / y;
  if (op == "%") return y == -1 || y == 0 ? 0 : x % y;
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "<<") return a << b % 64;
  if (op == ">>") return x >> b % 64;
  if (op == "<") return x < y;
  if (op == ">") return x > y;
  if (op == "<=") return x <= y;
  if (op == ">=") return x >= y;
  if (op == "==") return a == b;
  if (op == "!=") return a != b;
  if (op == "&") return a & b;
  if (op == "^") return a ^ b;
  if (op == "|") return a | b;
  return op == "&&" ? a != 0 && b != 0 : a != 0 || b != 0;
}

// What && or || passes over is not live: it is read, but its values cannot be at fault.
struct LineReader {
  const Token* next;
  bool is_es;
  int depth = 0;

  // binary = unary (operator unary)*
  Bits binary(int weakest, bool is_live) {
    const Nesting nesting(depth, next->where);
    Bits left = unary(is_live);
    while (precedence_of(*next) >= weakest && !next->is("^^")) {
      const Token& op = *next++;
      const bool is_settled = op.is(left == 0 ? "&&" : "||");
      const Bits right = binary(precedence_of(op) + 1, is_live && !is_settled);
      if (is_live && right == 0 && (op.is("/") || op.is("%"))) fail(op.where, "division by zero");
      left = combine(op.text, left, right);
    }
    return left;
  }

  // unary = integer | name | "(" binary ")" | ("+" | "-" | "~" | "!") unary
  Bits unary(bool is_live) {
    const Token& token = *next++;
    if (token.kind == Token::word) {
      if (is_es && is_live) {
        fail(token.where, "{} is not defined; test it with defined()", token.text);
      }
      return 0;
    }
    if (token.is("(")) {
      const Bits value = binary(1, is_live);
      if (!next->is(")")) fail(next->where, "expected \")\"");
      ++next;
      return value;
    }
    if (is_among(token.text, "+ - ~ !")) {
      const Nesting nesting(depth, token.where);
      const Bits value = unary(is_live);
      return token.is("+") ? value : token.is("-") ? -value : token.is("~") ? ~value : value == 0;
    }
    const auto value = integer_in(token.text.substr(0, token.text.find_last_not_of("uU") + 1));
    if (!value) fail(token.where, "expected an integer");
    return *value;
  }
};

}  // namespace

std::vector<std::int64_t> evaluate_line(std::span<const Token> line, bool is_es) {
  LineReader reader{line.data(), is_es};
  std::vector<std::int64_t> values;
  do {
    values.push_back(static_cast<std::int64_t>(reader.binary(1, true)));
  } while (reader.next->kind != Token::end);
  return values;
}

}  // namespace rc::glsl
