#include <fmt/format.h>

#include <stdexcept>

#include "shader/program.h"

namespace rc::shader {
namespace {

// These return what is wrong, or nothing.
std::string fault_in_operands(const Program& program, int place) {
  const Instruction& instruction = program.instructions[place];
  const Operation& operation = operation_of(instruction.op);
  const std::span<const Value> operands = program.operands_of(instruction);
  if (std::ssize(operands) > operation.operand_count()) return "has too many operands";
  std::size_t i = 0;
  for (const Parameter& parameter : operation.parameters) {
    for (int k = 0; k < parameter.count; ++k, ++i) {
      const Value operand = i < operands.size() ? operands[i] : no_value;
      if (operand == no_value && parameter.is_optional) continue;
      if (operand < 0 || operand >= place)
        return fmt::format("needs an earlier value as operand {}", i);
      const Type type = program.instructions[operand].type;
      if (!serves_as(type, parameter.type)) {
        return fmt::format("takes {} as operand {}, not {}", name_of(parameter.type), i,
                           name_of(type));
      }
    }
  }
  return {};
}

std::string fault_in_varying(const Program& program, const Instruction& instruction) {
  if (instruction.index >= program.varyings.size()) return "reads no varying of the program";
  const Varying& varying = program.varyings[instruction.index];
  // The one effect that reads a varying stores all of it.
  if (!serves_as(varying.type, instruction.type == Type::none ? Type::vec4 : instruction.type)) {
    return fmt::format("reads more than its varying's {}", name_of(varying.type));
  }
  if ((varying.interpolation == Interpolation::flat) != (instruction.op == Op::flat_colors)) {
    return fmt::format("cannot read a {} varying", name_of(varying.interpolation));
  }
  if (varying.is_two_sided && float_count(varying.type) > 0) return "cannot read two-sided floats";
  return {};
}

std::string fault_in(const Program& program, int place) {
  const Instruction& instruction = program.instructions[place];
  const Operation& operation = operation_of(instruction.op);
  const bool reads_varying = operation.index == Index::varying;
  if (reads_varying ? !serves_as(instruction.type, operation.result)
                    : instruction.type != operation.result) {
    return fmt::format("gives {}, not {}", name_of(operation.result), name_of(instruction.type));
  }
  if (std::string fault = fault_in_operands(program, place); !fault.empty()) return fault;
  if (reads_varying) return fault_in_varying(program, instruction);
  if (reads_destination(instruction.op) && place < program.per_sample)
    return "must run for each sample";
  int choices = 1;
  switch (operation.index) {
    case Index::none: break;
    case Index::flag: choices = 2; break;
    case Index::component:
      choices = float_count(program.instructions[program.operands_of(instruction).back()].type);
      break;
    default: return {};  // only a draw knows its uniforms and attachments
  }
  return instruction.index < choices ? "" : "has an index out of range";
}

}  // namespace

void validate(const Program& program) {
  for (int place = 0; place < std::ssize(program.instructions); ++place) {
    const std::string fault = fault_in(program, place);
    if (fault.empty()) continue;
    throw std::logic_error(fmt::format("instruction {}: {} {}\n{}", place,
                                       operation_of(program.instructions[place].op).name, fault,
                                       print(program)));
  }
}

}  // namespace rc::shader
