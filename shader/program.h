// A fragment program in single-assignment form. It holds no uniform's value, only its place, so all
// the draws that differ only in those can share it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader/operations.h"
#include "shader/ports.h"

namespace rc::shader {

// An instruction's result, by the instruction's place.
using Value = std::int16_t;
inline constexpr Value no_value = -1;

// What the vertex stage hands to fragments.
struct Varying {
  std::uint8_t location = 0;
  Type type = Type::vec4;
  Interpolation interpolation = Interpolation::smooth;
  bool is_two_sided = false;  // back faces take the next location

  bool operator==(const Varying&) const = default;
};

struct Instruction {
  Op op;
  Type type;
  std::uint16_t index;
  std::uint16_t first_operand;
  std::uint16_t operand_count;  // any that follow are absent

  bool operator==(const Instruction&) const = default;
};

struct Program {
  std::vector<Varying> varyings;
  std::vector<Instruction> instructions;
  std::vector<Value> operands;
  std::optional<Value> per_sample;  // the instructions from here on run for each sample

  bool operator==(const Program&) const = default;

  std::span<const Value> operands_of(const Instruction& instruction) const {
    return std::span(operands).subspan(instruction.first_operand, instruction.operand_count);
  }

  // Without a type, the result has that of its operation.
  Value append(Op op, std::span<const Value> in = {}, int index = 0,
               std::optional<Type> type = {}) {
    instructions.push_back(
        {op, type.value_or(operation_of(op).result), static_cast<std::uint16_t>(index),
         static_cast<std::uint16_t>(operands.size()), static_cast<std::uint16_t>(in.size())});
    for (const Value operand : in) operands.push_back(operand);
    return static_cast<Value>(instructions.size() - 1);
  }

  // Keeps the allocations.
  void clear();
};

struct HashOfProgram {
  std::size_t operator()(const Program& program) const;
};

// A line for each varying and each instruction, such as "%3 = color sample texture[0] %1 %2".
std::string print(const Program& program);

// Holds each instruction to the table of operations. Only a bug makes a program fail, so this
// throws a logic_error, with the fault and the listing.
void validate(const Program& program);

}  // namespace rc::shader
