#include <algorithm>
#include <utility>

#include "glsl/parser/parser.h"

namespace rc::glsl {

Parser::Parser(Unit& unit, Preprocessed text)
    : unit_(unit),
      dialect_(unit.dialect),
      is_all_invariant_(text.is_all_invariant),
      tokens_(std::move(text.tokens), unit.dialect),
      scopes_(unit),
      checker_(unit, scopes_) {
  const bool is_fragment = dialect_.stage == Stage::fragment;
  if (!is_fragment) scopes_.declare_precision("float", Precision::highp);
  scopes_.declare_precision("int", is_fragment ? Precision::mediump : Precision::highp);
  for (const char* type : {"sampler2D", "samplerCube"}) {
    scopes_.declare_precision(type, Precision::lowp);
  }
}

// translation-unit = (declaration | ";")*
void Parser::translation_unit() {
  Stmt& start = unit_.statements.emplace_back(Stmt{Stmt::compound});
  unit_.start.body = &start;
  while (tokens_.peek().kind != Token::end) {
    if (!tokens_.accept(";")) declaration(start.body);
  }
  check_outputs();
  std::vector<const Function*> defined;
  for (const Function& function : unit_.functions) {
    if (function.body != nullptr) defined.push_back(&function);
  }
  const auto callee_of = [](const Expr& call) { return call.function; };
  walk_calls(defined, callee_of, [](const Function&) {});  // which finds recursion
}

// declaration = precision | invariant | qualifiers (";" | block)
//             | qualifiers type (function | (declarator ("," declarator)*)? ";")
void Parser::declaration(Statements& out) {
  if (tokens_.accept("precision")) return precision_statement();
  if (tokens_.at("invariant") && tokens_.peek(1).kind == Token::word &&
      tokens_.peek(2).kind != Token::word) {
    return invariant_statement();
  }
  const Stated stated = qualifiers();
  if (!scopes_.is_global()) stated.allow("const", "a local declaration");
  if (stated.qualifiers.storage != Storage::plain) {
    if (tokens_.at(";")) return default_layout(stated);
    if (tokens_.peek().kind == Token::word && tokens_.peek(1).is("{")) return block(stated);
  }
  const Position& where = tokens_.peek().where;
  const Type type = type_specifier();
  if (tokens_.peek(1).is("(")) return function(stated, type, tokens_.name());
  if (tokens_.at(";") && type.record != nullptr) precision_of(where, stated, type);
  if (tokens_.accept(";")) return;
  do {
    declarator(stated, type, tokens_.name(), out);
  } while (tokens_.accept(","));
  tokens_.expect(";");
}

// precision = "precision" ("lowp" | "mediump" | "highp") type ";"
void Parser::precision_statement() {
  const Stated stated = qualifiers();
  stated.allow("", "a default precision");
  if (stated.qualifiers.precision == Precision::unstated) {
    tokens_.fail_expecting("lowp, mediump or highp");
  }
  const Token& name = tokens_.peek();
  const Type type = type_specifier();
  if (type != float_type && type != int_type && (type.base != Base::sampler || type.is_array())) {
    fail(name.where, "only float, int and samplers have a default precision");
  }
  scopes_.declare_precision(name.text, stated.qualifiers.precision);
  tokens_.expect(";");
}

// invariant = "invariant" name ("," name)* ";"
void Parser::invariant_statement() {
  const Position& where = tokens_.take().where;
  if (!scopes_.is_global()) fail(where, "\"invariant\" cannot be in a function");
  do {
    const Token& name = tokens_.name();
    const Symbol* const symbol = scopes_.find(name.text);
    if (symbol == nullptr) scopes_.fail_unknown(name);
    Variable* const variable = symbol->variable;
    if (variable == nullptr) fail(name.where, "{} is not a variable", name.text);
    if (variable->is_mentioned) {
      fail(name.where, "{} must be made invariant before it is used", name.text);
    }
    variable->qualifiers.is_invariant = true;
    check_invariant(name.where, *variable);
  } while (tokens_.accept(","));
  tokens_.expect(";");
}

// declarator = name array? ("=" assignment)?
void Parser::declarator(const Stated& stated, const Type& type, const Token& name,
                        Statements& out) {
  Variable& variable = unit_.variables.emplace_back(
      Variable{name.text, name.where, array_suffix(type), stated.qualifiers, scopes_.is_global()});
  variable.qualifiers.precision = precision_of(name.where, stated, variable.type);
  variable.is_read_only =
      stated.qualifiers.is_const || variable.is(Storage::in) || variable.is(Storage::uniform);
  if (type.base == Base::void_) fail(name.where, "a variable cannot be void");
  if (type.holds(Base::sampler) && !variable.is(Storage::uniform)) {
    fail(name.where, "a sampler must be a uniform or a parameter");
  }
  if (variable.is_global) check_global(stated, variable);
  Expr* const value = tokens_.accept("=") ? assignment() : nullptr;
  if (value == nullptr && stated.qualifiers.is_const) {
    fail(name.where, "the const {} needs a value", name.text);
  }
  if (Variable* const earlier = redeclared_by(variable)) {
    variable.is_global = false;  // nothing else is to see it
    if (value != nullptr) initialize(*earlier, value, out);
    return;
  }
  if (value != nullptr) {
    initialize(variable, value, out);
  } else if (!variable.is_global) {
    add(out, Stmt::declaration, name.where).variable = &variable;
  }
  if (variable.type.length == Type::unsized) {
    checker_.require(name.where, {110, never}, "an array without a size");
  }
  scopes_.declare(name, {&variable});
}

void Parser::initialize(Variable& variable, Expr* value, Statements& out) {
  const Position& where = variable.where;
  const bool is_const = variable.qualifiers.is_const, is_uniform = variable.is(Storage::uniform);
  if (variable.is(Storage::in) || variable.is(Storage::out) || variable.type.holds(Base::sampler)) {
    fail(value->where, "an input, an output or a sampler cannot have an initialiser");
  }
  if (is_uniform) checker_.require(where, {120, never}, "a uniform's initialiser");
  if (variable.type.is_array()) checker_.require(where, since_120, "an array's initialiser");
  if (variable.type.length == Type::unsized && value->type.is_array()) {
    variable.type.length = std::max(value->type.length, variable.extent);
  }
  value = checker_.convert(value, variable.type, "the value");
  const bool is_fixed = is_const || is_uniform || (variable.is_global && dialect_.is_es());
  if (is_fixed && !value->is_constant()) {
    fail(value->where, "the value of {} must be constant", variable.name);
  }
  variable.has_initializer = true;
  if (value->is_constant() && (is_const || variable.is_global)) {
    value = checker_.fold(value);
    variable.value = value->words;
  }
  if (variable.is_global && (is_const || is_uniform)) return;
  Stmt& stmt = add(out, Stmt::declaration, where, value);
  stmt.variable = &variable;
  stmt.is_noted = dialect_.stage == Stage::fragment && where.file->is_users();
  if (variable.is_global) unit_.start.globals.push_back(&variable);
}

// An array may be declared again with a size, and a few built-in variables with qualifiers.
Variable* Parser::redeclared_by(const Variable& again) {
  const bool is_builtin = again.is_builtin() && again.is_global;
  const Symbol* const symbol =
      is_builtin ? scopes_.find(again.name) : scopes_.find_here(again.name);
  Variable* const earlier = symbol != nullptr ? symbol->variable : nullptr;
  if (earlier == nullptr || (earlier->block != nullptr && !is_builtin)) return nullptr;
  const Position& where = again.where;
  const bool is_resized = earlier->type.length == Type::unsized && again.type.is_array();
  const bool is_coordinate = again.name == "gl_FragCoord" &&
                             dialect_.has({150, never, Extension::ARB_fragment_coord_conventions});
  const bool is_color = is_builtin && earlier->port >= shader::port::color &&
                        earlier->port <= shader::port::back_secondary_color &&
                        dialect_.has(since_130);
  if (!is_resized && !is_coordinate && !is_color) return nullptr;
  if (!earlier->is(again.qualifiers.storage) || again.qualifiers.is_const ||
      again.type != (is_resized ? earlier->type.with_length(again.type.length) : earlier->type)) {
    fail(where, "{} was declared with another type or storage", again.name);
  }
  if (is_builtin && earlier->is(Storage::out) &&
      block_names_.contains({Storage::out, "gl_PerVertex"})) {
    fail(where, "{} belongs in the redeclared gl_PerVertex", again.name);
  }
  if (is_resized && again.type.length > 0 &&
      (again.type.length < earlier->extent || again.type.length > earlier->most_elements)) {
    fail(where, "the size of {} must be from {} to {}", again.name, std::max(earlier->extent, 1),
         earlier->most_elements);
  }
  if (is_coordinate &&
      (earlier->is_redeclared ? earlier->qualifiers != again.qualifiers : earlier->is_mentioned)) {
    fail(where, "gl_FragCoord must be redeclared before it is used, and always alike");
  }
  earlier->type = again.type;
  earlier->where = where;
  earlier->is_redeclared = true;
  const bool is_invariant = earlier->qualifiers.is_invariant;
  earlier->qualifiers = again.qualifiers;
  earlier->qualifiers.is_invariant |= is_invariant;
  return earlier;
}

}  // namespace rc::glsl
