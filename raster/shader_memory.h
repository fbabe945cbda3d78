// A thread's working memory while it runs a user's shader.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/large_pages.h"
#include "raster/plan/shaders/shader_plan.h"

namespace rc::raster {

// The groups of a batch that are running, by their first lanes.
struct Groups {
  std::array<std::uint32_t, batch_size / group_lanes> first_lanes;
  int count;

  const std::uint32_t* begin() const { return first_lanes.data(); }
  const std::uint32_t* end() const { return first_lanes.data() + count; }
};

struct ShaderMemory {
  // Comes before a batch's inputs are written.
  void prepare(const ShaderPlan& plan) {
    const Bytecode& bytecode = *plan.bytecode;
    if (std::ssize(groups) <= bytecode.nesting) groups.resize(bytecode.nesting + 1);
    if (std::ssize(registers) >= bytecode.register_count) return;
    registers.clear();  // or growing would copy them
    registers.resize(bytecode.register_count);
    prologue_of = nullptr;
  }

  Register& operator[](const PortPlace& port) { return registers[port.in_register]; }

  float* floats() { return registers[0][0].values.data(); }

  shader::Word word(Place place, int lane) {
    return shader::to_word(floats()[place.first + (lane & place.lane_mask)]);
  }

  Plane covered;  // given for a shader with loops: true in each lane whose result is wanted
  Plane emitted;  // true in each lane that has not discarded, if the shader can or is observed
  Plane passes;   // through loops, so far
  LargeVector<Register> registers;
  std::vector<Groups> groups;                      // for each depth of nesting
  const ShaderPlan* prologue_of = nullptr;         // whose results are in the registers
  const std::vector<Instruction>* body = nullptr;  // that plan's, as this CPU runs it best
};

// Told of each `emit`, `end_primitive` and `note`, whose mask is then in `emitted`.
using ShaderObserver = std::function<void(const Instruction&)>;

}  // namespace rc::raster
