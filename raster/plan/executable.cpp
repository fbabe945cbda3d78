#include "raster/plan/executable.h"

#include <algorithm>

namespace rc::raster {
namespace {

bool is_effect(const shader::Instruction& instruction) { return instruction.type == Type::none; }

// The last instruction that needs each value, if any does. What each sample reads lasts to the end.
std::vector<Value> last_uses(const shader::Program& program) {
  const auto end = static_cast<Value>(program.instructions.size());
  const Value per_sample = program.per_sample.value_or(end);
  std::vector<Value> last_use(end, no_value);
  for (auto i = static_cast<Value>(end - 1); i >= 0; --i) {
    if (last_use[i] == no_value && !is_effect(program.instructions[i])) continue;
    for (const Value operand : program.operands_of(program.instructions[i])) {
      if (operand == no_value) continue;
      last_use[operand] =
          std::max(last_use[operand], operand < per_sample && i >= per_sample ? end : i);
    }
  }
  return last_use;
}

}  // namespace

std::uint16_t slot_of(Varying varying, std::vector<Varying>& varyings) {
  const auto place = std::ranges::find(varyings, varying) - varyings.begin();
  if (place == std::ssize(varyings)) {
    varyings.push_back(varying);
    ++varying.location;
    if (varying.is_two_sided) varyings.push_back(varying);
  }
  return 1 + place;
}

Executable::Executable(const shader::Program& program) {
  shader::validate(program);
  const std::vector<Value> last_use = last_uses(program);
  std::vector<Value> register_of(last_use.size());
  std::vector<bool> is_busy(last_use.size());
  for (int i = 0; i < std::ssize(last_use); ++i) {
    const shader::Instruction& instruction = program.instructions[i];
    if (last_use[i] == no_value && !is_effect(instruction)) continue;

    // The lowest free register keeps the working set small.
    const auto out =
        static_cast<Value>(std::find(is_busy.begin(), is_busy.end(), false) - is_busy.begin());
    register_of[i] = out;
    is_busy[out] = !is_effect(instruction);
    Stage& stage = stages.emplace_back(Stage{
        .op = instruction.op, .type = instruction.type, .index = instruction.index, .out = out});
    stage.in.fill(out);
    const std::span<const Value> operands = program.operands_of(instruction);
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (operands[k] == no_value) continue;
      stage.in[k] = register_of[operands[k]];
      if (last_use[operands[k]] == i) is_busy[stage.in[k]] = false;
    }
    if (shader::operation_of(stage.op).index == shader::Index::varying) {
      stage.is_two_sided = program.varyings[instruction.index].is_two_sided;
      stage.index = slot_of(program.varyings[instruction.index], varyings);
    }
    if (!program.per_sample || i < *program.per_sample) per_sample = stages.size();
    register_count = std::max(register_count, out + 1);
    reads_destination = reads_destination || shader::reads_destination(stage.op);
  }
}

}  // namespace rc::raster
