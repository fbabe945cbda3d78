#pragma once

#include <limits>

#include "frame/primitives.h"

namespace rc {

// Axis-aligned, and empty at first.
struct Box {
  dvec3 lower{std::numeric_limits<double>::infinity()};
  dvec3 upper{-std::numeric_limits<double>::infinity()};

  void add(const dvec3& point) {
    lower = glm::min(lower, point);
    upper = glm::max(upper, point);
  }
  void add(const Box& other) {
    lower = glm::min(lower, other.lower);
    upper = glm::max(upper, other.upper);
  }

  bool empty() const { return lower.x > upper.x; }
  dvec3 centre() const { return (lower + upper) / 2.0; }
  dvec3 size() const { return upper - lower; }

  // From 0 to 7.
  dvec3 corner(int index) const {
    return glm::mix(lower, upper, glm::bvec3(index & 1, index & 2, index & 4));
  }
};

inline Box box_of(const Bounds& bounds) { return {bounds.lower, bounds.upper}; }

}  // namespace rc
