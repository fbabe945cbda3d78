#include <unordered_set>

#include "glsl/parser/parser.h"

namespace rc::glsl {

Stmt& Parser::add(Statements& out, Stmt::Kind kind, const Position& where, const Expr* expr) {
  if (expr != nullptr && expr->type.length == Type::unsized) {
    fail(expr->where, "this array needs a size before it is used as a whole");
  }
  Stmt& stmt = unit_.statements.emplace_back(Stmt{kind, where, expr});
  out.push_back(&stmt);
  return stmt;
}

// statement = "{" statement* "}" | if | loop | switch | jump | declaration | expression? ";"
void Parser::statement(Statements& out) {
  const Token& first = tokens_.peek();
  const Nesting nesting(depth_, first.where);
  const auto is_one_of = [&](std::string_view keywords) {
    return first.kind == Token::keyword && is_among(first.text, keywords);
  };
  if (tokens_.accept("{")) {
    scopes_.open();
    statements_until_brace(add(out, Stmt::compound, first.where).body);
    scopes_.close();
  } else if (tokens_.accept("if")) {
    if_statement(add(out, Stmt::choice, first.where));
  } else if (is_one_of("for while do")) {
    loop_statement(tokens_.take(), add(out, Stmt::loop, first.where));
  } else if (tokens_.accept("switch")) {
    switch_statement(add(out, Stmt::switch_, first.where));
  } else if (is_one_of("break continue return discard")) {
    jump_statement(tokens_.take(), out);
  } else if (at_declaration()) {
    declaration(out);
  } else if (!tokens_.accept(";")) {
    add(out, Stmt::expression, first.where, expression());
    tokens_.expect(";");
  }
}

void Parser::scoped_statement(Statements& out) {
  scopes_.open();
  statement(out);
  scopes_.close();
}

void Parser::statements_until_brace(Statements& out) {
  while (!tokens_.at("}") && tokens_.peek().kind != Token::end) statement(out);
  tokens_.expect("}");
}

// if = "if" "(" expression ")" statement ("else" if | "else" statement)?
void Parser::if_statement(Stmt& choice) {
  do {
    const Position& where = tokens_.expect("(").where;
    const Expr* const condition = checker_.convert(expression(), bool_type, "a condition");
    tokens_.expect(")");
    scoped_statement(add(choice.body, Stmt::arm, where, condition).body);
    if (!tokens_.accept("else")) return;
  } while (tokens_.accept("if"));
  scoped_statement(add(choice.body, Stmt::arm, choice.where).body);
}

// condition = expression | type name "=" assignment
const Expr* Parser::loop_condition(Statements& out) {
  const Position& where = tokens_.peek().where;
  Expr* condition = nullptr;
  if (at_declaration()) {
    const Stated stated = qualifiers();
    const Type type = type_specifier();
    const Token& name = tokens_.name();
    if (!tokens_.at("=")) tokens_.fail_expecting("\"=\"");
    declarator(stated, type, name, out);
    condition = checker_.name(name.where, *scopes_.find(name.text)->variable);
  } else {
    condition = expression();
  }
  return add(out, Stmt::exit_test, where, checker_.convert(condition, bool_type, "a condition"))
      .expr;
}

void Parser::loop_body(Statements& out, bool has_own_scope) {
  Statements& body = add(out, Stmt::loop_body, tokens_.peek().where).body;
  ++loops_;
  if (has_own_scope) {
    scoped_statement(body);
  } else if (tokens_.accept("{")) {
    statements_until_brace(body);
  } else {
    statement(body);
  }
  --loops_;
}

// loop = "for" "(" (declaration | expression? ";") condition? ";" expression? ")" statement
//      | "while" "(" condition ")" statement
//      | "do" statement "while" "(" expression ")" ";"
void Parser::loop_statement(const Token& keyword, Stmt& loop) {
  Statements& start = add(loop.body, Stmt::compound, loop.where).body;
  Statements& pass = add(loop.body, Stmt::compound, loop.where).body;
  if (keyword.is("do")) {
    loop_body(pass, true);
    tokens_.expect("while");
    tokens_.expect("(");
    add(pass, Stmt::exit_test, loop.where,
        checker_.convert(expression(), bool_type, "a condition"));
    tokens_.expect(")");
    tokens_.expect(";");
    return;
  }
  scopes_.open();
  tokens_.expect("(");
  Statements step;
  if (keyword.is("while")) {
    loop_condition(pass);
  } else {
    if (at_declaration()) {
      declaration(start);
    } else if (!tokens_.accept(";")) {
      add(start, Stmt::expression, loop.where, expression());
      tokens_.expect(";");
    }
    const Stmt* const first = start.empty() ? nullptr : start[0];
    Variable* const counter =
        first && first->variable && first->expr && first->expr->known != Known::late
            ? scopes_.find(first->variable->name)->variable
            : nullptr;
    if (counter != nullptr) counter->is_counter = true;
    const bool is_counted = !tokens_.at(";") && loop_condition(pass)->known != Known::late;
    if (counter != nullptr) counter->is_counter = is_counted;
    tokens_.expect(";");
    if (!tokens_.at(")")) add(step, Stmt::expression, loop.where, expression());
  }
  tokens_.expect(")");
  loop_body(pass, dialect_.is_lenient);
  pass.insert(pass.end(), step.begin(), step.end());
  scopes_.close();
}

// switch = "switch" "(" expression ")" "{" (("case" expression | "default") ":" | statement)* "}"
void Parser::switch_statement(Stmt& stmt) {
  tokens_.expect("(");
  stmt.expr = expression();
  const Type& type = stmt.expr->type;
  if (!type.is_integer() || !type.is_scalar()) {
    fail(stmt.expr->where, "a switch needs an integer, not {}", type);
  }
  tokens_.expect(")");
  tokens_.expect("{");
  scopes_.open();
  ++switches_;
  std::unordered_set<std::int64_t> seen;
  const Token* last_label = nullptr;  // unless a statement has followed it
  while (!tokens_.accept("}")) {
    if (!tokens_.at("case") && !tokens_.at("default")) {
      if (seen.empty()) tokens_.fail_expecting("\"case\"");
      statement(stmt.body);
      last_label = nullptr;
      continue;
    }
    last_label = &tokens_.take();
    Expr* value = last_label->is("case") ? checker_.convert(expression(), type, "a case") : nullptr;
    if (value != nullptr && value->is_constant()) value = checker_.fold(value);
    if (!seen.insert(value != nullptr ? checker_.integer(value, "a case") : std::int64_t{1} << 32)
             .second) {
      fail(last_label->where, "the switch already has this label");
    }
    add(stmt.body, Stmt::label, tokens_.expect(":").where, value);
  }
  if (last_label != nullptr) {
    fail(last_label->where, "the last label needs a statement, such as break");
  }
  --switches_;
  scopes_.close();
}

// jump = ("break" | "continue" | "discard" | "return" expression?) ";"
void Parser::jump_statement(const Token& keyword, Statements& out) {
  const Position& where = keyword.where;
  if (keyword.is("return")) {
    Function& function = checker_.function();
    const Expr* const value = tokens_.at(";") ? nullptr : expression();
    if (value != nullptr && function.result.base == Base::void_) {
      fail(where, "{} returns nothing", function.name);
    }
    if ((value != nullptr ? value->type : Type{}) != function.result) {
      fail(where, "{} must return {}, not {}", function.name, function.result,
           value ? value->type : Type{});
    }
    add(out, Stmt::return_, where, value);
    ++function.returns;
  } else if (keyword.is("discard")) {
    if (dialect_.stage != Stage::fragment) fail(where, "only a fragment shader can discard");
    add(out, Stmt::discard, where);
  } else {
    const bool is_break = keyword.is("break");
    if (loops_ + (is_break ? switches_ : 0) == 0) fail(where, "{} is not in a loop", keyword.text);
    add(out, is_break ? Stmt::break_ : Stmt::continue_, where);
  }
  tokens_.expect(";");
}

}  // namespace rc::glsl
