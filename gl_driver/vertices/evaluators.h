// Evaluators (section 5.1).
#pragma once

#include <array>
#include <vector>

#include "base/math.h"

namespace rc::gl {

// From GL_MAP1_COLOR_4 or GL_MAP2_COLOR_4 on.
inline constexpr int map_kinds = 9;

// A Bézier patch. A curve is one of order 1 in v.
struct EvaluatorMap {
  ivec2 order{1};
  vec2 from{0};
  vec2 to{1};
  std::vector<vec4> points;  // v runs faster
};

struct EvaluatorGrid {
  ivec2 segments{1};
  vec2 from{0};
  vec2 to{1};
};

// Of one dimension, and then of two.
using EvaluatorMaps = std::array<std::array<EvaluatorMap, map_kinds>, 2>;

struct EvaluatorState {
  std::array<std::array<bool, map_kinds>, 2> enabled{};
  std::array<EvaluatorGrid, 2> grids;
  bool auto_normal = false;
};

EvaluatorMaps initial_maps();

}  // namespace rc::gl
