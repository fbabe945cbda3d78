// Small passes, each of which keeps the bits of every lane.
#include <algorithm>
#include <utility>

#include "shader/code/code.h"
#include "shader/code/rates.h"
#include "shader/code/simplifier.h"

namespace rc::shader {
namespace {

// Testing a region's mask costs about as much as two additions, and often saves nothing.
constexpr int cheapest_region = 12;

// Takes the steps out of code, and puts back what a pass makes of each.
class Rewrite {
 public:
  explicit Rewrite(Code& code)
      : old{std::exchange(code.steps, {}), std::exchange(code.operands, {})},
        moved(old.steps.size(), Id::none) {}

  // As they now are.
  std::span<const Id> operands(std::span<const Id> ids) {
    in_.clear();
    for (const Id id : ids) in_.push_back(id == Id::none ? id : moved[place_of(id)]);
    return in_;
  }

  // The same for a step, but an end_loop loses the operands of carries that are no more.
  template <class IsKept>
  std::span<const Id> operands(std::size_t place, const IsKept& is_kept) {
    const Step& step = old.steps[place];
    operands(old.operands_of(step));
    if (step.opcode == Opcode::loop) loops_.push_back(place);
    if (step.opcode != Opcode::end_loop) return in_;
    const std::size_t first = loops_.back() - in_.size();
    loops_.pop_back();
    std::size_t kept = 0;
    for (std::size_t k = 0; k < in_.size(); ++k) {
      if (is_kept(first + k)) in_[kept++] = in_[k];
    }
    return std::span(in_).first(kept);
  }

  const Code old;
  std::vector<Id> moved;

 private:
  std::vector<Id> in_;
  std::vector<std::size_t> loops_;
};

// What a loop carries but never changes is known inside it, and more may then fold.
void drop_idle_carries(Code& code) {
  std::vector<Id> next = next_values(code);
  for (const Step& step : code.steps) {
    if (step.opcode == Opcode::loop) next[place_of(code.operands_of(step)[0])] = Id::none;
  }
  const auto is_kept = [&](std::size_t place) { return place_of(next[place]) != place; };
  Rewrite rewrite(code);
  Simplifier steps(code);
  for (std::size_t place = 0; place < next.size(); ++place) {
    const Step& step = rewrite.old.steps[place];
    const std::span<const Id> in = rewrite.operands(place, is_kept);
    rewrite.moved[place] = is_kept(place) ? steps.make(step.opcode, in, step.immediate) : in[0];
  }
}

int cost_of(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
    case lookup:
    case loop:
    case store:
    case clear:
    case emit: return cheapest_region;
    case exp2:
    case log2:
    case pow:
    case sin:
    case cos:
    case idivide:
    case udivide: return 8;
    case divide:
    case sqrt:
    case read:
    case load: return 4;
    default: return row_of(opcode).kind == Kind::source ? 0 : 1;
  }
}

// Marks what the effects need, and the regions that are worth their test.
std::vector<bool> find_needed(const Code& code, bool keeps_notes) {
  const std::vector<Id> next = next_values(code);
  std::vector<bool> is_needed(code.steps.size());
  std::vector<Id> pending;
  const auto need = [&](Id root) {
    for (pending = {root}; !pending.empty();) {
      const Id id = pending.back();
      pending.pop_back();
      if (id == Id::none || is_needed[place_of(id)]) continue;
      is_needed[place_of(id)] = true;
      pending.push_back(next[place_of(id)]);
      if (code[id].opcode == Opcode::end_loop) continue;
      for (const Id operand : code.operands_of(code[id])) pending.push_back(operand);
    }
  };
  for (std::size_t place = 0; place < code.steps.size(); ++place) {
    const Opcode opcode = code.steps[place].opcode;
    if (row_of(opcode).kind == Kind::effect && opcode != Opcode::region &&
        opcode != Opcode::end_region && (keeps_notes || opcode != Opcode::note)) {
      need(static_cast<Id>(place));
    }
  }
  std::vector<std::pair<std::size_t, int>> regions;  // each that is open, and the cost before it
  int cost = 0;
  for (std::size_t place = 0; place < code.steps.size(); ++place) {
    const Opcode opcode = code.steps[place].opcode;
    if (is_needed[place]) cost += cost_of(opcode);
    if (opcode == Opcode::region) regions.emplace_back(place, cost);
    if (opcode != Opcode::end_region) continue;
    const auto [start, cost_before] = regions.back();
    regions.pop_back();
    if (cost - cost_before < cheapest_region) continue;
    need(static_cast<Id>(start));
    need(static_cast<Id>(place));
  }
  return is_needed;
}

void drop_dead_steps(Code& code, bool keeps_notes) {
  const std::vector<bool> is_needed = find_needed(code, keeps_notes);
  Rewrite rewrite(code);
  for (std::size_t place = 0; place < is_needed.size(); ++place) {
    if (!is_needed[place]) continue;
    const Step& step = rewrite.old.steps[place];
    const auto in = rewrite.operands(place, [&](std::size_t carry) { return is_needed[carry]; });
    rewrite.moved[place] = code.append(step.opcode, in, step.immediate);
  }
}

// An interpreter pays for each result that it stores, so it joins a step with its only user.
class Fusion {
 public:
  explicit Fusion(Code& code)
      : code_(code), rates_(rates_of(code)), rewrite_(code), uses_(rates_.size()) {
    for (const Id id : rewrite_.old.operands) {
      if (id != Id::none) ++uses_[place_of(id)];
    }
  }

  void run() {
    for (place_ = 0; place_ < rates_.size(); ++place_) {
      const Step& step = rewrite_.old.steps[place_];
      const std::span<const Id> in = rewrite_.old.operands_of(step);
      if (row_of(step.opcode).kind == Kind::effect && step.opcode != Opcode::note)
        barrier_ = place_;
      if (step.opcode == Opcode::uint_to_float && lacks_top_bit(in[0])) {
        put(Opcode::int_to_float, in);  // one instruction, not six
        continue;
      }
      if (in.size() != 2 || !fuse(step.opcode, in[0], in[1])) put(step.opcode, in, step.immediate);
    }
  }

 private:
  bool fuse(Opcode opcode, Id a, Id b) {
    using enum Opcode;
    if (opcode == min && is_part(a, max)) return put(clamp, std::array{of(a, 0), of(a, 1), b});
    if (opcode == subtract && is_part(a, multiply))
      return put(multiply_sub, std::array{of(a, 0), of(a, 1), b});
    if (opcode == subtract && is_part(b, multiply))
      return put(sub_multiply, std::array{of(b, 0), of(b, 1), a});
    if (opcode != add) return false;
    if (!is_part(b, multiply)) std::swap(a, b);
    if (!is_part(b, multiply)) return false;
    for (const int k : {0, 1}) {
      if (is_part(of(b, k), subtract) && of(of(b, k), 1) == a)
        return put(mix, std::array{a, of(of(b, k), 0), of(b, 1 - k)});
    }
    if (is_part(a, multiply)) return put(dot2, std::array{of(a, 0), of(a, 1), of(b, 0), of(b, 1)});
    return put(multiply_add, std::array{of(b, 0), of(b, 1), a});
  }

  // As a hash does, when it is masked or shifted.
  bool lacks_top_bit(Id id) const {
    const auto constant = [&](int k, Word otherwise) {
      const Step& operand = rewrite_.old[of(id, k)];
      return operand.opcode == Opcode::constant ? operand.immediate : otherwise;
    };
    const Opcode opcode = rewrite_.old[id].opcode;
    if (opcode == Opcode::ushift_right) return constant(1, 0) % 32 != 0;
    return opcode == Opcode::bit_and &&
           (constant(0, true_word) & constant(1, true_word)) >> 31 == 0;
  }

  bool is_part(Id id, Opcode opcode) const {
    const std::size_t place = place_of(id);
    return rewrite_.old[id].opcode == opcode && uses_[place] == 1 && place >= barrier_ &&
           rates_[place] == rates_[place_];
  }

  Id of(Id id, int k) const { return rewrite_.old.operands_of(rewrite_.old[id])[k]; }

  bool put(Opcode opcode, std::span<const Id> in, Word immediate = 0) {
    rewrite_.moved[place_] = code_.append(opcode, rewrite_.operands(in), immediate);
    return true;
  }

  Code& code_;
  std::vector<Rate> rates_;
  Rewrite rewrite_;
  std::vector<int> uses_;
  std::size_t place_ = 0;
  std::size_t barrier_ = 0;  // no work moves into or out of a region or a loop
};

}  // namespace

Code optimize(const Code& code, bool keeps_notes) {
  Code result{code.steps,  code.operands, code.inputs, code.outputs, code.constants,
              code.arrays, code.lookups,  code.loops,  {},           code.discards};
  if (keeps_notes) result.notes = code.notes;
  drop_dead_steps(result, keeps_notes);
  drop_idle_carries(result);
  drop_dead_steps(result, keeps_notes);
  Fusion(result).run();
  drop_dead_steps(result, keeps_notes);
  validate(result);
  return result;
}

}  // namespace rc::shader
