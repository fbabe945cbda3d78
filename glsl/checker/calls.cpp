// Constructors, calls, and the choice among overloads.
#include <algorithm>

#include "base/text.h"
#include "glsl/checker/checker.h"
#include "glsl/library/lookups.h"

namespace rc::glsl {
namespace {

constexpr std::size_t most_overloads = 256;

void check_components(const Position& where, const Type& type, std::span<Expr* const> arguments) {
  int given = 0;
  for (const Expr* argument : arguments) {
    const Type& part = argument->type;
    if (!part.is_basic()) fail(argument->where, "{} cannot be made from {}", type, part);
    if (given >= type.words()) fail(argument->where, "{} is full before this argument", type);
    if (type.is_matrix() && part.is_matrix() && arguments.size() > 1) {
      fail(argument->where, "a matrix that makes a matrix must be the only argument");
    }
    given += part.words();
  }
  const bool is_whole =
      given == 1 || (type.is_matrix() && given > 0 && arguments[0]->type.is_matrix());
  if (given < type.words() && !is_whole) {
    fail(where, "{} needs {}, and has {}", type, counted(type.words(), "component"), given);
  }
}

// Earlier arguments weigh more, since those say what the caller had in mind.
int likeness(const Function& function, std::span<Expr* const> arguments) {
  int score = function.parameters.size() == arguments.size() ? 1 << 12 : 0;
  for (std::size_t i = 0;
       i < std::min({function.parameters.size(), arguments.size(), std::size_t{8}}); ++i) {
    const Type &wanted = function.parameters[i].type, &given = arguments[i]->type;
    score += ((wanted.base == given.base) + (wanted.rows == given.rows) + (wanted == given))
             << (8 - i);
  }
  return score;
}

Function* twin_of(const Function& function, std::span<Function* const> others) {
  const auto found = std::ranges::find_if(
      others, [&](const Function* other) { return other->has_parameters_of(function); });
  return found == others.end() ? nullptr : *found;
}

}  // namespace

Expr* Checker::construct(const Position& where, Type type, std::span<Expr*> arguments) {
  if (type.base == Base::void_ || type.holds(Base::sampler)) {
    fail(where, "{} has no constructor", type);
  }
  if (type.is_basic()) {
    check_components(where, type, arguments);
    if (type.is_matrix() && arguments[0]->type.is_matrix()) {
      require(where, {120, 100}, "making a matrix from a matrix");
    }
    return make(Expr::construction, where, type, arguments);
  }
  if (type.is_array()) require(where, since_120, "an array's constructor");
  if (type.length == Type::unsized) {
    check_size(where, type.element(), std::ssize(arguments));
    type.length = std::max<int>(arguments.size(), 1);
  }
  const std::size_t count = type.is_array() ? type.length : type.record->fields.size();
  if (arguments.size() != count) {
    fail(where, "{} takes {}, not {}", type, counted(count, "argument"), arguments.size());
  }
  for (std::size_t i = 0; i < count; ++i) {
    arguments[i] =
        convert(arguments[i], type.is_array() ? type.element() : type.record->fields[i].type,
                "this argument");
  }
  return make(Expr::construction, where, type, arguments);
}

Checker::Family& Checker::family_of(std::string_view name) {
  const auto [entry, is_new] = families_.try_emplace(name);
  Family& family = entry->second;
  if (!is_new) return family;
  Overloads builtins = builtins_named(name, dialect_);
  family.lack = std::move(builtins.lack);
  for (Function& function : builtins.functions) {
    family.builtin.push_back(&unit_.functions.emplace_back(std::move(function)));
  }
  return family;
}

Function& Checker::declare(Function function, bool is_definition) {
  Family& family = family_of(function.name);
  const Position& where = function.where;
  if (dialect_.is_es() &&
      (dialect_.has({never, 300}) ? !family.builtin.empty()
                                  : twin_of(function, family.builtin) != nullptr)) {
    fail(where, "{} is built in, and GLSL ES does not let a shader define it; choose another name",
         function.name);
  }
  Function* const earlier = twin_of(function, family.own);
  if (earlier == nullptr) {
    if (family.own.size() == most_overloads) {
      fail(where, "{} has more overloads than the limit of {}", function.name, most_overloads);
    }
    return *family.own.emplace_back(&unit_.functions.emplace_back(std::move(function)));
  }
  const auto passing = [](const Parameter& parameter) {
    return std::pair(parameter.qualifiers.storage, parameter.qualifiers.is_const);
  };
  if (earlier->result != function.result || earlier->precision != function.precision ||
      !std::ranges::equal(earlier->parameters, function.parameters, {}, passing, passing)) {
    fail(where, "{} was declared with another return type or other qualifiers",
         function.signature());
  }
  if (is_definition ? earlier->body != nullptr
                    : dialect_.version == Version{100, true} && !earlier->body) {
    fail(where, "{} is already {}", function.signature(), is_definition ? "defined" : "declared");
  }
  if (is_definition) earlier->where = where;
  if (is_definition) earlier->parameters = std::move(function.parameters);
  return *earlier;
}

const Function* Checker::best_of(const Token& name, std::span<Function* const> candidates,
                                 std::span<Expr* const> arguments, bool is_exact) const {
  const auto fits = [&](const Parameter& parameter, const Expr* argument) {
    const Storage direction = parameter.qualifiers.storage;
    if (is_exact || direction == Storage::inout) return parameter.type == argument->type;
    return direction == Storage::in ? converts(argument->type, parameter.type)
                                    : converts(parameter.type, argument->type);
  };
  const Function* best = nullptr;
  for (const Function* candidate : candidates) {
    if (!std::ranges::equal(candidate->parameters, arguments, fits)) continue;
    if (is_exact) return candidate;
    if (best != nullptr) {
      fail(name.where, "this could call {} or {}", best->signature(), candidate->signature());
    }
    best = candidate;
  }
  return best;
}

void Checker::fail_call(const Token& name, std::span<Expr* const> arguments) {
  const Family& family = family_of(name.text);
  std::vector<Function*> candidates = family.own;
  if (candidates.empty()) candidates = family.builtin;
  if (candidates.empty() && !family.lack.empty()) fail(name.where, "{} {}", name.text, family.lack);
  if (candidates.empty()) {
    std::vector<std::string_view> known = builtin_function_names(dialect_);
    for (const Function& function : unit_.functions) {
      if (function.builtin == nullptr && known.size() < 2000) known.push_back(function.name);
    }
    for (const std::string_view type : {"float", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4"}) {
      known.push_back(type);
    }
    fail(name.where, "no function {} is declared before here{}", name.text,
         hint_for(name.text, known));
  }
  Function wanted{name.text};
  for (const Expr* argument : arguments) wanted.parameters.push_back({argument->type});
  const auto score = [&](const Function* function) { return likeness(*function, arguments); };
  fail(name.where, "no function {}; did you mean {}?", wanted.signature(),
       (*std::ranges::max_element(candidates, {}, score))->signature());
}

void Checker::check_offset(const Function& function, std::span<Expr*> arguments) {
  const auto* sampling = std::get_if<Sampling>(&function.builtin->body);
  if (sampling == nullptr || !sampling->has_offset) return;
  Expr*& offset = arguments[offset_argument(*sampling, function.parameters[0].type.shape)];
  if (!offset->is_constant()) fail(offset->where, "a lookup's offset must be constant");
  offset = fold(offset);
}

Expr* Checker::call(const Token& function_name, std::span<Expr*> arguments) {
  const Position& where = function_name.where;
  const Family& family = family_of(function_name.text);
  // In desktop GLSL, a shader's own function hides all the built-in ones of its name.
  const bool is_hidden = !family.own.empty() && !dialect_.is_es() && !dialect_.is_lenient;
  const Function* function = nullptr;
  for (const bool is_exact : {true, false}) {
    if (!function) function = best_of(function_name, family.own, arguments, is_exact);
    if (!function && !is_hidden) {
      function = best_of(function_name, family.builtin, arguments, is_exact);
    }
  }
  if (function == nullptr) fail_call(function_name, arguments);

  bool has_effects = function->builtin == nullptr || function->result.base == Base::void_;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = function->parameters[i];
    if (parameter.qualifiers.storage == Storage::in) {
      arguments[i] = convert(arguments[i], parameter.type, "");
    } else {
      mark_written(*arguments[i]);
      has_effects = true;
    }
  }
  if (function->builtin != nullptr) check_offset(*function, arguments);
  if (function->builtin != nullptr && function->name == "ftransform") {
    const auto builtin = [&](std::string_view gl) {
      return name(where, *scopes_.find(gl)->variable);
    };
    Expr* const matrix = builtin("gl_ModelViewProjectionMatrix");
    return binary({"*", where}, matrix, builtin("gl_Vertex"));
  }
  Expr* expr = make(Expr::call, where, function->result, arguments);
  expr->function = function;
  expr->has_effects = expr->has_effects || has_effects;
  const bool folds = function->builtin != nullptr && function->builtin->folds();
  if (has_effects || !folds || !(dialect_.has({120, 100}) || dialect_.is_lenient)) {
    expr->known = Known::late;
  }
  expr->cost += folds ? 2 * arguments[0]->type.words() : 100;
  if (function->builtin == nullptr) function_->calls.push_back(expr);
  return expr;
}

}  // namespace rc::glsl
