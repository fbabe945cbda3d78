#pragma once

#include <cstdint>
#include <vector>

#include "base/math.h"

namespace rc {

// From 0 to 1, and unrelated for neighbouring arguments.
float random_at(int x, int y, int seed);

// Smooth value noise from 0 to 1 that tiles, with `cells` random values along each side of `size`.
class Noise {
 public:
  Noise(ivec2 size, int cells, int seed);

  float at(int x, int y) const {
    const Span& span = down_[y];
    const float* line = &lines_[span.cell * width_ + x];
    return line[0] + (line[width_] - line[0]) * span.weight;
  }

 private:
  struct Span {
    int cell;
    float weight;
  };
  static std::vector<Span> spans(int length, int cells);

  std::size_t width_;
  std::vector<Span> down_;
  std::vector<float> lines_;  // each row of the lattice, already interpolated across
};

}  // namespace rc
