// Runs code for one quad, a word at a time. It defines what the kernels must give.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "shader/code/code.h"

namespace rc::shader {

// A word for each lane, in reading order.
using Quad = std::array<Word, 4>;

struct QuadInputs {
  std::vector<Quad> inputs;  // one for each of the code's
  std::span<const Word> uniforms;
  std::vector<std::span<const Word>> blocks;
  int loop_passes = limits::loop_passes;

  // Gives a texel's four words. An operand that is absent is null.
  std::function<std::array<Quad, 4>(const Lookup&, std::span<const Quad* const>)> look_up;

  // Told of each `emit`, `end_primitive` and `note`, with its operands; the first is its mask.
  std::function<void(const Step&, std::span<const Quad* const>)> on_effect;
};

struct QuadResult {
  Quad emitted{};             // true in each lane that has reached an `emit`
  std::vector<Quad> outputs;  // of its last one
  bool has_run_away = false;  // a loop ended at the limit of passes
};

QuadResult interpret(const Code& code, const QuadInputs& inputs);

}  // namespace rc::shader
