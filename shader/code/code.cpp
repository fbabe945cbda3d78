#include "shader/code/code.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace rc::shader {
namespace {

bool has_immediate(Opcode opcode) {
  using enum Opcode;
  return opcode == uniform || opcode == input || opcode == read || opcode == lookup ||
         opcode == component || opcode == load || opcode == store || opcode == clear ||
         opcode == note;
}

// Words have no type, but few integers look like an ordinary float.
std::string constant_text(Word word) {
  const float size = to_float(word & 0x7FFF'FFFF);
  return size > 1e-30F && size < 1e30F ? fmt::format("{:#}", to_float(word))
                                       : fmt::format("{}", static_cast<std::int32_t>(word));
}

// Follows the regions and loops that are open. check() returns what is wrong, or nothing.
class CodeValidator {
 public:
  explicit CodeValidator(const Code& code) : code_(code), is_gone_(code.steps.size()) {}

  const char* check(std::size_t place) {
    const Step& step = code_.steps[place];
    if (step.operand_count != operands_wanted(step)) return "has the wrong number of operands";
    for (const Id id : code_.operands_of(step)) {
      if (id == Id::none && step.opcode == Opcode::lookup) continue;
      const auto operand = place_of(id);
      if (operand >= place || row_of(code_[id].opcode).kind == Kind::effect)
        return "needs earlier values";
      if (is_gone_[operand]) return "uses a value from within a loop that has ended";
      if ((code_[id].opcode == Opcode::lookup) != (step.opcode == Opcode::component))
        return "takes a lookup for a word, or a word for a lookup";
    }
    return step.immediate > last_immediate(step.opcode) ? "has an index out of range" : nest(place);
  }

  bool is_closed() const { return open_.empty(); }

 private:
  std::size_t carries_before(std::size_t loop) const {
    std::size_t count = 0;
    while (count < loop && code_.steps[loop - count - 1].opcode == Opcode::carry) ++count;
    return count;
  }

  std::size_t operands_wanted(const Step& step) const {
    switch (step.opcode) {
      case Opcode::lookup: return lookup_operand::count;
      case Opcode::emit: return 1 + code_.outputs.size();
      case Opcode::note: return std::max<std::size_t>(step.operand_count, 1);
      case Opcode::end_loop: return open_.empty() ? 0 : carries_before(open_.back());
      default: return row_of(step.opcode).operands;
    }
  }

  std::int64_t last_immediate(Opcode opcode) const {
    switch (opcode) {
      case Opcode::input: return std::ssize(code_.inputs) - 1;
      case Opcode::lookup: return std::ssize(code_.lookups) - 1;
      case Opcode::loop: return std::ssize(code_.loops) - 1;
      case Opcode::note: return std::ssize(code_.notes) - 1;
      case Opcode::component: return 3;
      case Opcode::load:
      case Opcode::store:
      case Opcode::clear: return std::ssize(code_.arrays) - 1;
      default: return true_word;
    }
  }

  const char* nest(std::size_t place) {
    const Step& step = code_.steps[place];
    if (step.opcode == Opcode::region || step.opcode == Opcode::loop) open_.push_back(place);
    if (step.opcode == Opcode::loop &&
        place - static_cast<std::size_t>(code_.operands_of(step)[0]) > carries_before(place)) {
      return "needs a carried mask";
    }
    if (step.opcode != Opcode::end_region && step.opcode != Opcode::end_loop) return nullptr;
    const Opcode start = step.opcode == Opcode::end_loop ? Opcode::loop : Opcode::region;
    if (open_.empty() || code_.steps[open_.back()].opcode != start) return "ends nothing";
    for (std::size_t i = open_.back(); start == Opcode::loop && i < place; ++i) {
      is_gone_[i] = row_of(code_.steps[i].opcode).kind != Kind::source;
    }
    open_.pop_back();
    return nullptr;
  }

  const Code& code_;
  std::vector<bool> is_gone_;
  std::vector<std::size_t> open_;
};

}  // namespace

Id Code::append(Opcode opcode, std::span<const Id> in, Word immediate) {
  steps.push_back({opcode, static_cast<std::uint32_t>(in.size()),
                   static_cast<std::uint32_t>(operands.size()), immediate});
  operands.insert(operands.end(), in.begin(), in.end());
  return static_cast<Id>(steps.size() - 1);
}

bool Code::reads(int port) const { return std::ranges::count(inputs, port, &Pin::port) > 0; }
bool Code::writes(int port) const { return std::ranges::count(outputs, port, &Pin::port) > 0; }

std::string print(const Code& code) {
  std::string text;
  int depth = 0;
  for (std::size_t i = 0; i < code.steps.size(); ++i) {
    const Step& step = code.steps[i];
    const OpcodeRow& row = row_of(step.opcode);
    if (step.opcode == Opcode::end_region || step.opcode == Opcode::end_loop) --depth;
    text.append(2 * std::clamp(depth, 0, 20), ' ');
    if (step.opcode == Opcode::region || step.opcode == Opcode::loop) ++depth;
    if (row.kind != Kind::effect) text += fmt::format("%{} = ", i);
    text += step.opcode == Opcode::constant ? constant_text(step.immediate) : std::string(row.name);
    if (has_immediate(step.opcode)) text += fmt::format("[{}]", step.immediate);
    for (const Id id : code.operands_of(step)) {
      text += id == Id::none ? " _" : fmt::format(" %{}", static_cast<int>(id));
    }
    text += '\n';
  }
  return text;
}

void validate(const Code& code) {
  CodeValidator validator(code);
  for (std::size_t place = 0; place < code.steps.size(); ++place) {
    if (const char* fault = validator.check(place)) {
      throw std::logic_error(fmt::format(
          "step {}: {} {}\n{}", place, row_of(code.steps[place].opcode).name, fault, print(code)));
    }
  }
  if (!validator.is_closed())
    throw std::logic_error("a region or a loop has no end\n" + print(code));
}

}  // namespace rc::shader
