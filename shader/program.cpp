#include "shader/program.h"

#include <fmt/format.h>

#include <functional>

namespace rc::shader {

void Program::clear() {
  varyings.clear();
  instructions.clear();
  operands.clear();
  per_sample.reset();
}

std::size_t HashOfProgram::operator()(const Program& program) const {
  const auto hash_of_bytes = [](const auto& items) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]});
  };
  return hash_of_bytes(program.instructions) ^ hash_of_bytes(program.operands);
}

std::string print(const Program& program) {
  std::string text;
  for (std::size_t i = 0; i < program.varyings.size(); ++i) {
    const Varying& varying = program.varyings[i];
    text += fmt::format("varying[{}] = {} {} at {}{}\n", i, name_of(varying.interpolation),
                        name_of(varying.type), varying.location,
                        varying.is_two_sided ? ", two-sided" : "");
  }
  for (int i = 0; i < std::ssize(program.instructions); ++i) {
    const Instruction& instruction = program.instructions[i];
    const Operation& operation = operation_of(instruction.op);
    if (program.per_sample == i) text += "for each sample:\n";
    if (!operation.is_effect()) text += fmt::format("%{} = {} ", i, name_of(instruction.type));
    text += operation.name;
    if (operation.index != Index::none)
      text += fmt::format(" {}[{}]", name_of(operation.index), instruction.index);
    for (const Value operand : program.operands_of(instruction)) {
      text += operand == no_value ? " _" : fmt::format(" %{}", operand);
    }
    text += '\n';
  }
  return text;
}

}  // namespace rc::shader
