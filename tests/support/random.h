#pragma once

#include <cstdint>
#include <random>

#include "base/enum.h"
#include "images/image.h"

namespace rc::test {

// The same numbers under every standard library, which the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  // Both ends included.
  int integer(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  float real(float low = 0, float high = 1) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24F;
  }
  bool chance(float probability = 0.5F) { return real() < probability; }

  template <int n>
  glm::vec<n, float> vector(float low = 0, float high = 1) {
    glm::vec<n, float> result;
    for (int i = 0; i < n; ++i) result[i] = real(low, high);
    return result;
  }

  Rgba8 rgba8() { return to_rgba8(vector<4>()); }

  template <class Enum>
  Enum value() {
    return static_cast<Enum>(integer(0, static_cast<int>(names_of<Enum>().size()) - 1));
  }

 private:
  std::mt19937 engine_;
};

}  // namespace rc::test
