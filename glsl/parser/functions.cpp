#include <utility>

#include "glsl/parser/parser.h"

namespace rc::glsl {

// parameter = qualifiers type (name array?)?
Parameter Parser::parameter() {
  const Position& where = tokens_.peek().where;
  const Stated stated = qualifiers();
  stated.allow(stated.qualifiers.is_const ? "const in" : "in out inout", "this parameter");
  Type type = type_specifier();
  const Token* const name = tokens_.at(",") || tokens_.at(")") ? nullptr : &tokens_.name();
  if (name != nullptr) type = array_suffix(type);
  Qualifiers qualifiers = stated.qualifiers;
  qualifiers.precision = precision_of(where, stated, type);
  if (qualifiers.storage == Storage::plain) qualifiers.storage = Storage::in;
  if (type.base == Base::void_ || type.length == Type::unsized) {
    fail(where, "a parameter cannot be of type {}", type);
  }
  if (qualifiers.storage != Storage::in) {
    if (type.holds(Base::sampler)) fail(where, "a sampler cannot be assigned");
    if (type.is_array()) checker_.require(where, {120, 100}, "an array as an out parameter");
  }
  Variable& variable = unit_.variables.emplace_back(
      Variable{name ? name->text : "", name ? name->where : where, type, qualifiers});
  variable.is_read_only = qualifiers.is_const;
  return {type, qualifiers, &variable};
}

// function = name "(" ("void" | parameter ("," parameter)*)? ")" (";" | "{" statement* "}")
void Parser::function(const Stated& stated, const Type& result, const Token& name) {
  stated.allow("", "a function");
  Function declared{name.text, name.where, result, precision_of(name.where, stated, result)};
  if (result.is_array()) checker_.require(name.where, since_120, "returning an array");
  if (result.length == Type::unsized || result.holds(Base::sampler)) {
    fail(name.where, "a function cannot return {}", result);
  }
  tokens_.expect("(");
  if (tokens_.at("void") && tokens_.peek(1).is(")")) tokens_.take();
  for (bool has_more = !tokens_.at(")"); has_more; has_more = tokens_.accept(",")) {
    declared.parameters.push_back(parameter());
  }
  tokens_.expect(")");
  const bool is_definition = tokens_.at("{");
  if (!scopes_.is_global() && (is_definition || dialect_.has({120, 100}))) {
    fail(name.where, "a function cannot be declared within another; is a \"}}\" missing?");
  }
  if (name.text == "main" && (result != Type{} || !declared.parameters.empty())) {
    fail(name.where, "main must be \"void main()\"");
  }
  scopes_.declare(name, {.is_function = true});
  Function& function = checker_.declare(std::move(declared), is_definition);
  if (is_definition) return function_body(function);
  tokens_.expect(";");
}

void Parser::function_body(Function& function) {
  checker_.enter(function);
  scopes_.open();
  for (const Parameter& parameter : function.parameters) {
    Variable& variable = *parameter.variable;
    if (variable.name.empty() && dialect_.is_lenient) continue;
    if (variable.name.empty()) fail(variable.where, "this parameter needs a name");
    scopes_.declare({variable.name, variable.where}, {&variable});
  }
  Stmt& body = unit_.statements.emplace_back(Stmt{Stmt::compound, tokens_.take().where});
  function.body = &body;
  // Only in ES 1.00 can the body hide a parameter.
  const bool has_own_scope = dialect_.version == Version{100, true};
  if (has_own_scope) scopes_.open();
  statements_until_brace(body.body);
  if (has_own_scope) scopes_.close();
  if (function.returns == 0 && function.result.base != Base::void_) {
    fail(function.where, "{} must return {}, and has no return statement", function.name,
         function.result);
  }
  scopes_.close();
  checker_.enter(unit_.start);
}

}  // namespace rc::glsl
