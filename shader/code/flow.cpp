#include "shader/code/flow.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/errors.h"

namespace rc::shader {
namespace {

// In calls of a builder: what one nest of loops may spend on unrolling, and where all of it stops.
// Pixels depend on these, since GLSL's rules for pow and for 0 see the constants that unrolling
// makes.
constexpr std::size_t unrolling_per_nest = 20'000;
constexpr std::size_t last_unrolling = 300'000;

// An assignment is some eight calls, most of which fold away.
constexpr std::size_t most_work = std::size_t{8} * limits::shader_steps;

constexpr int no_variable = std::numeric_limits<int>::max();

}  // namespace

Flow::Flow(Code& code, Simplifier& steps) : code_(code), steps_(steps) {
  open(Role::plain, steps_.constant(true_word));
}

void Flow::spend(std::size_t work) {
  work_ += work;
  if (work_ <= most_work && code_.steps.size() <= limits::shader_steps) return;
  throw InputError(fmt::format(
      "with its functions written out, the shader is longer than the limit of {} operations",
      limits::shader_steps));
}

Variable Flow::declare(int count) {
  spend(count);
  const auto first = static_cast<Variable>(variables_.size());
  const State zero{steps_.constant(0), scopes_.back().number, static_cast<int>(loops_.size())};
  variables_.insert(variables_.end(), count, zero);
  return first;
}

// A loop learns that it has to carry a variable when its body first touches that.
Id Flow::get(int variable) {
  spend();
  State& state = variables_[variable];
  for (; state.carried_by < std::ssize(loops_); ++state.carried_by) {
    Loop& loop = loops_[state.carried_by];
    state.value = carry(loop, state.value);
    loop.carried.push_back({variable, state.value});
  }
  return state.value;
}

void Flow::set(int variable, Id value) {
  if (!is_reachable() || get(variable) == value) return;
  State& state = variables_[variable];
  Scope& scope = scopes_.back();
  if (state.logged_in != scope.number)
    scope.log.push_back({variable, state.value, state.logged_in});
  state.value = value;
  state.logged_in = scope.number;
}

std::uint32_t Flow::take_array_words(std::uint32_t count) {
  if (count > limits::shader_array_words - array_words_) {
    throw InputError(fmt::format("the arrays that the shader indexes hold more than {} numbers",
                                 limits::shader_array_words));
  }
  return std::exchange(array_words_, array_words_ + count);
}

void Flow::open(Role role, Id lanes) {
  spend();
  if (role == Role::arm || role == Role::guard) steps_.make(Opcode::region, {lanes});
  scopes_.push_back(
      {role, scope_count_++, lanes, static_cast<int>(variables_.size()), array_words_});
}

Flow::Outcome Flow::close_one() {
  Scope scope = std::move(scopes_.back());
  scopes_.pop_back();
  Outcome outcome{std::move(scope.log), std::move(scope.escapes), scope.active, scope.is_reachable};
  for (Write& write : outcome.writes) {
    std::swap(write.value, variables_[write.variable].value);
    variables_[write.variable].logged_in = write.logged_in;
  }
  variables_.resize(scope.first_variable);
  array_words_ = scope.first_array_word;
  if (scope.role == Role::arm || scope.role == Role::guard) steps_.make(Opcode::end_region);
  return outcome;
}

// Ends the innermost scope that is no guard.
Flow::Outcome Flow::close() {
  std::size_t base = scopes_.size() - 1;
  while (scopes_[base].role == Role::guard) --base;
  const int first_unmasked =
      scopes_[base].role == Role::loop ? loops_.back().first_local : scopes_[base].first_variable;
  Id staying = active();
  while (scopes_.size() > base + 1) {
    const Id lanes = active();
    const Outcome guard = close_one();
    merge(guard, lanes, first_unmasked);
    staying = steps_.make(Opcode::bit_and, {lanes, staying});
    scopes_.back().is_reachable = guard.is_reachable;
    for (const Escape& escape : guard.escapes) {
      add_escape(scopes_.back().escapes,
                 {escape.label, steps_.make(Opcode::bit_and, {lanes, escape.lanes})});
    }
  }
  Outcome outcome = close_one();
  outcome.staying = outcome.is_reachable ? staying : steps_.constant(0);
  return outcome;
}

Flow::Outcome Flow::run(Role role, Id lanes, const Builder::Body& body) {
  open(role, lanes);
  if (body) body();
  return close();
}

// The lanes take the outcome's values. All lanes do so for the variables from `first_unmasked` on.
void Flow::merge(const Outcome& outcome, Id lanes, int first_unmasked) {
  for (const auto& [variable, value, logged_in] : outcome.writes) {
    set(variable, variable >= first_unmasked
                      ? value
                      : steps_.make(Opcode::select, {lanes, value, get(variable)}));
  }
}

void Flow::add_escape(std::vector<Escape>& escapes, const Escape& escape) {
  const auto same = std::ranges::find(escapes, escape.label, &Escape::label);
  if (same == escapes.end()) return escapes.push_back(escape);
  same->lanes = steps_.make(Opcode::bit_or, {same->lanes, escape.lanes});
}

// Goes on after a construct, without the lanes that have left through it.
void Flow::resume(const std::vector<Escape>& escapes, bool is_reachable) {
  Id staying = active();
  for (const Escape& escape : escapes) {
    add_escape(scopes_.back().escapes, escape);
    staying = steps_.make(Opcode::and_not, {staying, escape.lanes});
  }
  scopes_.back().is_reachable = is_reachable;
  if (is_reachable && !escapes.empty()) open(Role::guard, staying);
}

void Flow::branch(Id condition, const Builder::Body& yes, const Builder::Body& no) {
  if (!is_reachable()) return;
  if (const std::optional<Word> known = steps_.constant_of(condition)) {
    const Outcome taken = run(Role::plain, active(), *known != 0 ? yes : no);
    merge(taken, Id::none, 0);
    return resume(taken.escapes, taken.is_reachable);
  }
  const std::array lanes{steps_.make(Opcode::bit_and, {active(), condition}),
                         steps_.make(Opcode::and_not, {active(), condition})};
  const std::array arms{run(Role::arm, lanes[0], yes), run(Role::arm, lanes[1], no)};
  std::vector<Escape> escapes;
  for (const int side : {0, 1}) {
    merge(arms[side], lanes[side], no_variable);
    for (const Escape& escape : arms[side].escapes) {
      add_escape(escapes,
                 {escape.label, steps_.make(Opcode::bit_and, {lanes[side], escape.lanes})});
    }
  }
  resume(escapes, arms[0].is_reachable || arms[1].is_reachable);
}

void Flow::block(const std::function<void(Label)>& body) {
  if (!is_reachable()) return;
  const auto label = static_cast<Label>(label_count_++);
  Outcome outcome = run(Role::plain, active(), [&] { body(label); });
  merge(outcome, Id::none, 0);
  const bool is_left = std::erase_if(outcome.escapes, [&](const Escape& escape) {
                         return escape.label == label;
                       }) > 0;
  resume(outcome.escapes, outcome.is_reachable || is_left);
}

void Flow::leave(Label label) {
  if (is_reachable()) resume({{label, active()}}, false);
}

// Unrolls for as long as all lanes go one way.
void Flow::loop(const SourceLine& where, const Builder::Body& iteration) {
  const std::size_t outer = unroll_until_;
  if (outer == 0) unroll_until_ = std::min(work_ + unrolling_per_nest, last_unrolling);
  const std::size_t depth = scopes_.size();
  while (is_reachable() && scopes_.size() == depth && work_ < unroll_until_) {
    branch(steps_.constant(true_word), iteration, {});
  }
  if (is_reachable()) repeat(where, iteration);
  unroll_until_ = outer;
}

Id Flow::carry(const Loop& loop, Id first) {
  return carries_[loop.number].emplace_back(steps_.make(Opcode::carry, {first}));
}

// Nothing follows a loop in its scope, so that scope's variables need no masking. A counter then
// stays the same in all lanes, and costs next to nothing.
void Flow::repeat(const SourceLine& where, const Builder::Body& iteration) {
  const auto base = std::find_if(scopes_.rbegin(), scopes_.rend(),
                                 [](const Scope& scope) { return scope.role != Role::guard; });
  loops_.push_back({code_.loops.size(), base->first_variable});
  code_.loops.push_back(where);
  carries_.emplace_back();
  const Id running = carry(loops_.back(), active());
  steps_.make(Opcode::loop, {running}, loops_.back().number);
  Outcome body = run(Role::loop, running, iteration);
  const Loop loop = std::move(loops_.back());

  for (const auto& [variable, value, logged_in] : body.writes) {
    Id& next = variables_[variable].value;
    next =
        variable >= loop.first_local ? value : steps_.make(Opcode::select, {running, value, next});
  }
  std::vector<Id> next{body.staying};
  for (const Write& carried : loop.carried) next.push_back(variables_[carried.variable].value);
  for (Escape& escape : body.escapes) {
    const Id so_far = carry(loop, steps_.constant(0));
    next.push_back(steps_.make(Opcode::bit_or, {so_far, std::exchange(escape.lanes, so_far)}));
  }
  steps_.make(Opcode::end_loop, next);
  loops_.pop_back();

  for (const auto& [variable, carried, logged_in] : loop.carried) {
    State& state = variables_[variable];
    const bool has_changed = state.value != carried;
    state.value = code_.operands_of(code_[carried])[0];
    --state.carried_by;
    if (has_changed) set(variable, carried);
  }
  resume(body.escapes, true);  // lanes that reach the limit of passes go on from here
}

void Flow::finish() {
  for (; scopes_.size() > 1; scopes_.pop_back()) steps_.make(Opcode::end_region);
  if (carries_.empty()) return;
  const std::vector<Step> steps = std::exchange(code_.steps, {});
  const std::vector<Id> operands = std::exchange(code_.operands, {});
  std::vector<Id> moved(steps.size()), in;
  const auto move = [&](std::size_t place) {
    const Step& step = steps[place];
    in.clear();
    for (const Id id : std::span(operands).subspan(step.first_operand, step.operand_count)) {
      in.push_back(id == Id::none ? id : moved[place_of(id)]);
    }
    moved[place] = code_.append(step.opcode, in, step.immediate);
  };
  for (std::size_t place = 0; place < steps.size(); ++place) {
    if (steps[place].opcode == Opcode::loop) {
      for (const Id id : carries_[steps[place].immediate]) move(place_of(id));
    }
    if (steps[place].opcode != Opcode::carry) move(place);
  }
}

}  // namespace rc::shader
