#include <algorithm>
#include <utility>

#include "glsl/lowering/lowering.h"

namespace rc::glsl {
namespace {

bool is_label(const Stmt* stmt) { return stmt->kind == Stmt::label; }

bool is_jump(const Stmt* stmt) {
  if (stmt->kind == Stmt::compound) return !stmt->body.empty() && is_jump(stmt->body.back());
  return stmt->kind >= Stmt::break_;
}

}  // namespace

// What is never assigned needs no variable, and stays constant within loops.
Place Lowering::declare(const Variable& variable, const Value* value) {
  const Type type = variable.sized_type();
  if (value != nullptr && variable.written == 0) {
    return memory_.hold(type, *value, variable.is_indexed);
  }
  Place place = memory_.allocate(type, variable.is_indexed);
  if (value != nullptr) memory_.store(place, *value);
  return place;
}

void Lowering::initialize(const Stmt& stmt, bool is_declared) {
  const Variable& variable = *stmt.variable;
  const Value value = stmt.expr != nullptr ? value_of(*stmt.expr) : Value();
  if (!is_declared) bind(variable, declare(variable, value.empty() ? nullptr : &value));
  if (is_declared && !value.empty()) memory_.store(place_of(variable), value);
  if (stmt.is_noted) note(stmt.where, variable.name, variable.type, value);
}

void Lowering::in_block(shader::Label& exit, const std::function<void()>& body) {
  builder_.block([&](shader::Label label) {
    const shader::Label outer = std::exchange(exit, label);
    body();
    exit = outer;
  });
}

void Lowering::run(std::span<const Stmt* const> stmts) {
  for (const Stmt* stmt : stmts) {
    if (!builder_.is_reachable()) return;
    run(*stmt);
  }
}

void Lowering::run(const Stmt& stmt) {
  const Nesting nesting(depth_, stmt.where, deepest);
  memory_.spend(1);
  switch (stmt.kind) {
    case Stmt::expression: value_of(*stmt.expr); return;
    case Stmt::declaration:
      return initialize(stmt,
                        stmt.variable->is_global && place_of(*stmt.variable).home->can_change());
    case Stmt::choice: return choose(stmt.body);
    case Stmt::loop: return repeat(stmt);
    case Stmt::loop_body: return in_block(exits_.continue_, [&] { run(stmt.body); });
    case Stmt::exit_test:
      return builder_.branch((~value_of(*stmt.expr)[0]).id(),
                             [&] { builder_.leave(exits_.break_); });
    case Stmt::switch_: return dispatch(stmt);
    case Stmt::break_: return builder_.leave(exits_.break_);
    case Stmt::continue_: return builder_.leave(exits_.continue_);
    case Stmt::discard: return builder_.discard();
    case Stmt::return_:
      if (const Value value = stmt.expr ? value_of(*stmt.expr) : Value(); !value.empty()) {
        memory_.store(*exits_.result, value);
      }
      return builder_.leave(exits_.return_);
    default: return run(stmt.body);
  }
}

// A short chain of `else if` nests. A long one would overflow the stack, so its arms leave a block.
void Lowering::choose(std::span<const Stmt* const> arms) {
  constexpr std::size_t most_nested = 8;
  if (arms.size() > most_nested) {
    return builder_.block([&](shader::Label end) {
      for (const Stmt* arm : arms) {
        if (!builder_.is_reachable()) return;
        const Id is_taken = arm->expr != nullptr ? value_of(*arm->expr)[0].id()
                                                 : builder_.constant(shader::true_word);
        builder_.branch(is_taken, [&] {
          run(arm->body);
          builder_.leave(end);
        });
      }
    });
  }
  if (arms.empty()) return;
  if (arms[0]->expr == nullptr) return run(arms[0]->body);
  const Nesting nesting(depth_, arms[0]->where, deepest);
  builder_.branch(
      value_of(*arms[0]->expr)[0].id(), [&] { run(arms[0]->body); },
      [&] { choose(arms.subspan(1)); });
}

void Lowering::repeat(const Stmt& loop) {
  const Nesting nesting(depth_, loop.where, deepest);
  in_block(exits_.break_, [&] {
    run(loop.body[0]->body);
    builder_.loop(loop.where.line(), [&] { run(loop.body[1]->body); });
  });
}

// Each run of statements is a branch, for the lanes that its labels match or that fall into it.
void Lowering::dispatch(const Stmt& stmt) {
  const Number chosen = value_of(*stmt.expr)[0];
  const Number no_lane(builder_, builder_.constant(0), Base::bool_);
  const auto matches = [&](const Stmt* label) { return equal(chosen, value_of(*label->expr)[0]); };
  in_block(exits_.break_, [&] {
    Number has_case = no_lane, enters = no_lane;
    for (const Stmt* inner : stmt.body) {
      if (is_label(inner) && inner->expr != nullptr) has_case = has_case | matches(inner);
      if (inner->kind != Stmt::declaration) continue;
      bind(*inner->variable, declare(*inner->variable, nullptr));  // later cases can see it
    }
    for (auto next = stmt.body.begin(); next != stmt.body.end();) {
      for (; next != stmt.body.end() && is_label(*next); ++next) {
        enters = enters | ((*next)->expr != nullptr ? matches(*next) : ~has_case);
      }
      const std::span group(next, std::find_if(next, stmt.body.end(), is_label));
      next += std::ssize(group);
      builder_.branch(enters.id(), [&] {
        for (const Stmt* inner : group) {
          if (inner->kind == Stmt::declaration) {
            initialize(*inner, true);
          } else {
            run(std::span(&inner, 1));
          }
        }
      });
      if (!group.empty() && is_jump(group.back())) enters = no_lane;
    }
  });
}

}  // namespace rc::glsl
