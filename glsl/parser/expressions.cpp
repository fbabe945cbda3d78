#include "glsl/parser/parser.h"

namespace rc::glsl {
namespace {

bool is_assignment(const Token& token) {
  return token.kind == Token::punctuation && token.text.back() == '=' && precedence_of(token) == 0;
}

bool is_increment(const Token& token) { return token.is("++") || token.is("--"); }

}  // namespace

// Gives an assignment its target's words, for a trace.
Expr* Parser::labelled(Expr* expr, const Token& first, const Token& end) {
  if (dialect_.stage != Stage::fragment || !first.where.file->is_users()) return expr;
  constexpr std::size_t longest = 200;
  std::string text;
  for (const Token* token = &first; token != &end && text.size() < longest; ++token) {
    if (token->follows_space && token != &first) text += ' ';
    text += token->text;
  }
  expr->label = {unit_.keep<char>(text).data(), text.size()};
  return expr;
}

// expression = assignment ("," assignment)*
Expr* Parser::expression() {
  Expr* expr = assignment();
  while (tokens_.at(",")) {
    const Token& comma = tokens_.take();
    expr = checker_.binary(comma, expr, assignment());
  }
  return expr;
}

// assignment = binary ("?" conditional | ("=" | "+=" | ...) assignment)?
Expr* Parser::assignment() {
  const Token& first = tokens_.peek();
  const Nesting nesting(depth_, first.where);
  Expr* const left = binary(unary(), 1);
  if (tokens_.at("?")) return conditional(left);
  if (!is_assignment(tokens_.peek())) return left;
  const Token& op = tokens_.take();
  return labelled(checker_.assign(op, left, assignment()), first, op);
}

// conditional = expression ":" assignment
Expr* Parser::conditional(Expr* condition) {
  const Token& mark = tokens_.take();
  Expr* const yes = expression();
  tokens_.expect(":");
  return checker_.conditional(mark.where, condition, yes, assignment());
}

// binary = unary (operator unary)*
Expr* Parser::binary(Expr* left, int weakest) {
  while (precedence_of(tokens_.peek()) >= weakest) {
    const Token& op = tokens_.take();
    Expr* right = unary();
    if (precedence_of(tokens_.peek()) > precedence_of(op)) {
      const Nesting nesting(depth_, op.where);
      right = binary(right, precedence_of(op) + 1);
    }
    left = checker_.binary(op, left, right);
  }
  return left;
}

// unary = ("+" | "-" | "!" | "~" | "++" | "--") unary | primary postfix
Expr* Parser::unary() {
  const Token& first = tokens_.peek();
  if (first.kind != Token::punctuation || !is_among(first.text, "- + ! ~ ++ --")) {
    return postfix(primary(), first);
  }
  const Nesting nesting(depth_, tokens_.take().where);
  const Token& start = tokens_.peek();
  Expr* const operand = unary();
  if (!is_increment(first)) return checker_.unary(first, operand);
  return labelled(checker_.increment(first, operand, false), start, tokens_.peek());
}

// postfix = ("[" expression "]" | "." name | "." "length" "(" ")" | "++" | "--")*
Expr* Parser::postfix(Expr* expr, const Token& first) {
  while (true) {
    const Token& token = tokens_.peek();
    if (tokens_.accept("[")) {
      expr = checker_.index(token.where, expr, expression());
      tokens_.expect("]");
    } else if (tokens_.accept(".")) {
      const Token& name = tokens_.name();
      const bool is_method = name.text == "length" && tokens_.accept("(");
      if (is_method) tokens_.expect(")");
      expr = is_method ? checker_.length(name.where, expr) : checker_.select(expr, name);
    } else if (is_increment(token)) {
      expr = labelled(checker_.increment(tokens_.take(), expr, true), first, token);
    } else {
      return expr;
    }
  }
}

// primary = number | "true" | "false" | "(" expression ")" | type call | named
Expr* Parser::primary() {
  const Token& token = tokens_.peek();
  if (token.kind == Token::number) return checker_.literal(tokens_.take());
  if (tokens_.accept("(")) {
    Expr* const inner = expression();
    tokens_.expect(")");
    return inner;
  }
  if (at_type()) return call(token, type_specifier());
  if (token.kind == Token::word) return named();
  if (!tokens_.accept("true") && !tokens_.accept("false")) tokens_.fail_expecting("an expression");
  return checker_.constant(token.where, bool_type,
                           std::array{token.is("true") ? shader::true_word : 0});
}

// named = name call | name block-member | name
Expr* Parser::named() {
  const Token& name = tokens_.take();
  const Symbol* const symbol = scopes_.find(name.text);
  if (symbol == nullptr && (!tokens_.at("(") || type_named(name.text))) {
    tokens_.fail_if_too_new(name);
  }
  if (tokens_.at("(")) {
    if (symbol != nullptr && symbol->variable != nullptr && dialect_.has({120, 100})) {
      fail(name.where, "{} is a variable here, and hides any function of that name", name.text);
    }
    return call(name, std::nullopt);
  }
  if (symbol == nullptr) scopes_.fail_unknown(name);
  if (symbol->instance != nullptr) return block_member(*symbol->instance);
  if (symbol->variable == nullptr) fail(name.where, "{} is not a variable", name.text);
  return checker_.name(name.where, *symbol->variable);
}

// block-member = ("[" expression "]")? "." name | "." "length" "(" ")"
Expr* Parser::block_member(Block& block) {
  if (block.length != 0 && tokens_.at(".") && tokens_.peek(1).text == "length") {
    const Position& where = tokens_.peek(1).where;
    if (block.length == Type::unsized) {
      fail(where, "{} has no size until a layout gives it one", block.instance);
    }
    tokens_.take();
    tokens_.take();
    tokens_.expect("(");
    tokens_.expect(")");
    return checker_.constant(where, int_type, std::array{static_cast<Word>(block.length)});
  }
  Expr* instance = nullptr;
  if (block.length != 0) {
    tokens_.expect("[");
    instance = expression();
    tokens_.expect("]");
  }
  tokens_.expect(".");
  return checker_.member(tokens_.name(), block, instance);
}

// call = "(" ("void" | assignment ("," assignment)*)? ")"
Expr* Parser::call(const Token& name, const std::optional<Type>& constructs) {
  std::vector<Expr*> arguments;
  tokens_.expect("(");
  if (!tokens_.accept("void") && !tokens_.at(")")) {
    do {
      arguments.push_back(assignment());
    } while (tokens_.accept(","));
  }
  tokens_.expect(")");
  return constructs ? checker_.construct(name.where, *constructs, arguments)
                    : checker_.call(name, arguments);
}

}  // namespace rc::glsl
