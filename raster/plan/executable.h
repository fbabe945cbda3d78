// A program as the kernels run it: a short list of stages, each over a whole batch of fragments.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "shader/program.h"

namespace rc::raster {

using shader::no_value;
using shader::Op;
using shader::Type;
using shader::Value;
using shader::Varying;

// An instruction, with registers for its values. It never writes over an operand, so one that is
// absent is given as `out`.
struct Stage {
  Op op;
  Type type;
  bool is_two_sided = false;  // of a varying, whose index is now its slot
  std::uint16_t index;
  Value out;
  std::array<Value, shader::most_operands> in;
};

// A vertex's slot for the varying, which is added to those of slots 1 and on if it is new.
std::uint16_t slot_of(Varying varying, std::vector<Varying>& varyings);

struct Executable {
  // Validates the program, drops what nothing uses, and allocates registers and slots.
  explicit Executable(const shader::Program& program);

  std::vector<Varying> varyings;  // of slots 1 and on; a two-sided one has two
  std::vector<Stage> stages;      // none if a draw touches only depth and stencil
  std::size_t per_sample = 0;     // under multisampling, the stages from here on blend each sample
  int register_count = 0;
  bool reads_destination = false;  // the order of a pixel's fragments matters
};

// Compiles each program once. One thread at a time may use it.
class ProgramCache {
 public:
  // Empty, with the room that earlier ones needed.
  shader::Program& new_program() {
    scratch_.clear();
    return scratch_;
  }

  // Good until trim().
  const Executable& compile(const shader::Program& program) {
    return executables_.try_emplace(program, program).first->second;
  }

  void trim() {
    if (executables_.size() > most_kept) executables_.clear();
  }

 private:
  static constexpr std::size_t most_kept = 1024;

  shader::Program scratch_;
  std::unordered_map<shader::Program, Executable, shader::HashOfProgram> executables_;
};

}  // namespace rc::raster
