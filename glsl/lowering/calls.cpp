#include <algorithm>
#include <utility>

#include "glsl/library/lookups.h"
#include "glsl/lowering/lowering.h"

namespace rc::glsl {

// An `out` argument may be of floats where its parameter is of integers.
void Lowering::give_back(const Place& target, Value value) {
  if (target.type.is_basic()) {
    for (Number& number : value) number = number.to(target.type.base);
  }
  memory_.store(target, value);
}

Value Lowering::call_builtin(const Expr& expr) {
  const Function& function = *expr.function;
  std::vector<Value> arguments;
  std::optional<Place> target;  // only a last parameter is `out`
  for (const Expr* operand : expr.operands) {
    if (function.parameters[arguments.size()].qualifiers.storage == Storage::out) {
      target = place_of(*operand);
    }
    arguments.push_back(target ? Value() : value_of(*operand));
  }
  if (std::holds_alternative<Sampling>(function.builtin->body)) return look_up(function, arguments);
  if (function.result.base == Base::void_) {
    if (std::get<Intrinsic>(function.builtin->body) == Intrinsic::emit_vertex) {
      surroundings_.emit_vertex();
    } else {
      builder_.end_primitive();
    }
    return {};
  }
  Value result = evaluate(function, arguments);
  if (target) give_back(*target, arguments.back());
  return result;
}

// A sampler that is chosen as the shader runs is one of the stage's own of that type.
Value Lowering::look_up(const Function& function, std::span<Value> arguments) {
  LookupCall call = prepare_lookup(function, arguments, surroundings_.stage);
  const auto look_up_in = [&](int sampler) {
    call.lookup.sampler = sampler;
    const std::array<Id, 4> words = builder_.look_up(call.lookup, call.operands);
    Value texel;
    for (int i = 0; i < function.result.rows; ++i) {
      texel.emplace_back(builder_, words[i], function.result.base);
    }
    return texel;
  };
  const Number& chosen = arguments[0][0];
  if (const std::optional<Word> known = chosen.constant()) {
    return look_up_in(static_cast<int>(*known));
  }
  const Place result = memory_.allocate(function.result, false);
  for (const auto& sampler : surroundings_.samplers) {
    if (sampler.second != data_type_of(function.parameters[0].type)) continue;
    builder_.branch(equal(chosen, sampler.first).id(),
                    [&] { memory_.store(result, look_up_in(sampler.first)); });
  }
  return memory_.load(result);
}

// A call that a constant condition rules out needs none.
const Function& Lowering::definition_of(const Expr& call) const {
  const Function* const definition = surroundings_.definitions.at(call.function);
  if (definition == nullptr) {
    fail(call.where, "{} is declared, but never defined", call.function->signature());
  }
  return *definition;
}

// Gives the parameter's place, and for one that is copied back, the argument's.
Place Lowering::pass(const Parameter& parameter, const Expr& argument, Place& target) {
  const Variable& variable = *parameter.variable;
  Place source = place_of(argument);
  if (variable.is(Storage::in) && variable.written == 0 && !source.home->can_change() &&
      source.subscripts.empty() && !(variable.is_indexed && source.home->kind == Home::values)) {
    source.type = variable.type;  // it may be another unit's name for the same struct
    return source;
  }
  const Value value = variable.is(Storage::out) ? Value() : memory_.load(source);
  if (!variable.is(Storage::in)) target = std::move(source);
  return declare(variable, value.empty() ? nullptr : &value);
}

Value Lowering::call(const Function& function, std::span<Expr* const> arguments) {
  // No parameter is bound until all are known, since an argument may call the same function.
  std::vector<Place> places, targets(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    places.push_back(pass(function.parameters[i], *arguments[i], targets[i]));
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    bind(*function.parameters[i].variable, places[i]);
  }
  Value result = run_body(function);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (targets[i].home) give_back(targets[i], memory_.load(places[i]));
  }
  return result;
}

Value Lowering::run_body(const Function& function) {
  const std::span<const Stmt* const> body = function.body->body;
  const bool has_result = function.result.base != Base::void_;
  if (function.returns == 0 && !has_result) {
    run(body);
    return {};
  }
  const Place result = memory_.allocate(function.result, false);
  const Place* const callers = std::exchange(exits_.result, &result);
  in_block(exits_.return_, [&] { run(body); });
  exits_.result = callers;
  return has_result ? memory_.load(result) : Value();
}

}  // namespace rc::glsl
