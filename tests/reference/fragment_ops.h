// The per-fragment operations and clears (OpenGL 1.5, sections 4.1 and 4.2.3).
#pragma once

#include <cstdint>
#include <vector>

#include "frame/render_pass.h"
#include "tests/reference/precision.h"

namespace rc::reference {

struct Depth {
  Interval value;

  // Invariance (appendix A): a shape that is drawn twice meets its own depth. 0 is no shape.
  std::array<int, 3> shape{};
  bool operator==(const Depth&) const = default;
};

struct Sample {
  Color levels;
  Depth depth;
  std::uint8_t stencil;
  bool operator==(const Sample&) const = default;
};

// All that a sample may hold. Each test that can go either way adds an outcome.
using Outcomes = std::vector<Sample>;

struct Incoming {
  const FragmentOps* ops;
  bool is_back;
  Truth is_covered;
  Color color;
  Depth depth;
};

// The depth buffer's values near `depth`.
Interval stored_depth(Interval depth);

// Adds an outcome, and merges them if there are too many to keep apart.
void include(Outcomes& outcomes, const Sample& sample);

Outcomes after_fragment(const Outcomes& before, const Incoming& in, const Precision& precision);
void apply_clear(Outcomes& outcomes, const Clear& clear);

}  // namespace rc::reference
