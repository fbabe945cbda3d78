#include "shader/code/rates.h"

namespace rc::shader {

std::vector<Id> next_values(const Code& code) {
  std::vector<Id> next(code.steps.size(), Id::none);
  std::vector<std::size_t> loops;
  for (std::size_t place = 0; place < code.steps.size(); ++place) {
    const Step& step = code.steps[place];
    if (step.opcode == Opcode::loop) loops.push_back(place);
    if (step.opcode != Opcode::end_loop) continue;
    std::size_t carry = loops.back() - step.operand_count;
    for (const Id id : code.operands_of(step)) next[carry++] = id;
    loops.pop_back();
  }
  return next;
}

// A value is as frequent as the most frequent that it depends on, so rates spread to users.
std::vector<Rate> rates_of(const Code& code) {
  struct Use {
    std::size_t user;
    int earlier;  // another use of the same value
  };
  const std::size_t count = code.steps.size();
  const std::vector<Id> next = next_values(code);
  std::vector<Use> uses;
  std::vector<int> last_use(count, -1);
  const auto add_use = [&](Id id, std::size_t user) {
    if (id == Id::none) return;
    int& last = last_use[place_of(id)];
    uses.push_back({user, last});
    last = static_cast<int>(uses.size()) - 1;
  };
  std::vector<Rate> rates(count, Rate::draw);
  std::vector<std::size_t> raised;
  for (std::size_t place = 0; place < count; ++place) {
    const Step& step = code.steps[place];
    for (const Id id : code.operands_of(step)) add_use(id, place);
    add_use(next[place], place);
    if (step.opcode == Opcode::carry) rates[place] = Rate::shared;
    if (step.opcode == Opcode::input || step.opcode == Opcode::load ||
        step.opcode == Opcode::lookup)
      rates[place] = Rate::lane;
    if (rates[place] != Rate::draw) raised.push_back(place);
  }
  while (!raised.empty()) {
    const std::size_t place = raised.back();
    raised.pop_back();
    for (int use = last_use[place]; use >= 0; use = uses[use].earlier) {
      const std::size_t user = uses[use].user;
      if (rates[user] >= rates[place]) continue;
      rates[user] = rates[place];
      raised.push_back(user);
    }
  }
  return rates;
}

}  // namespace rc::shader
