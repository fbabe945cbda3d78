// Calls that start out valid, and have an argument spoilt now and then.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <tuple>
#include <type_traits>
#include <vector>

#include "tests/gl_driver/canvas.h"
#include "tests/support/random.h"

namespace rc::test {

class RandomCaller {
 public:
  explicit RandomCaller(std::uint32_t seed) : random(seed) {}

  // An argument is a value, or a function that gives one.
  template <class Result, class... Parameters, class... Arguments>
  requires(sizeof...(Parameters) > 0) void add(Result (*command)(Parameters...),
                                               Arguments... arguments) {
    // A huge number beside a pointer would be a promise of memory that is not there.
    constexpr bool may_be_huge = (!std::is_pointer_v<Parameters> && ...);
    calls_.push_back([=, this] {
      std::apply(command, std::tuple{argument<Parameters>(arguments, may_be_huge)...});
    });
  }
  void add(std::function<void()> call) { calls_.push_back(std::move(call)); }

  void call_one() { calls_[random.integer(0, static_cast<int>(calls_.size()) - 1)](); }

  auto pick(const std::vector<GLenum>& names) {
    return [this, names] { return names[random.integer(0, static_cast<int>(names.size()) - 1)]; };
  }
  auto between(int low, int high) {
    return [=, this] { return random.integer(low, high); };
  }
  auto real(float low, float high) {
    return [=, this] { return random.real(low, high); };
  }

  Random random;

 private:
  template <class T, class Argument>
  T argument(const Argument& given, bool may_be_huge) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (random.chance(0.04F)) return spoilt<T>(may_be_huge);
    }
    if constexpr (std::is_invocable_v<Argument>) {
      return static_cast<T>(given());
    } else {
      return static_cast<T>(given);
    }
  }

  template <class T>
  T spoilt(bool may_be_huge) {
    using Range = std::numeric_limits<T>;
    const std::array<T, 7> values{
        T(0), T(-1), T(3), Range::lowest(), Range::quiet_NaN(), Range::infinity(), Range::max()};
    return values[random.integer(0, may_be_huge || !Range::is_integer ? 6 : 3)];
  }

  std::vector<std::function<void()>> calls_;
};

// Large enough for any call that is made here.
struct ProgramMemory {
  explicit ProgramMemory(Random& random) {
    for (float& number : numbers) number = random.chance(0.002F) ? NAN : random.real(-1, 2);
    for (GLuint& index : indices) index = random.integer(0, 20);
  }

  std::vector<float> numbers = std::vector<float>(1 << 15);
  std::vector<GLuint> indices = std::vector<GLuint>(256);
  std::vector<float> results = std::vector<float>(1 << 17);
  std::vector<GLuint> hits = std::vector<GLuint>(16);
};

// Where a buffer is bound, an offset into it.
template <class T>
auto address(RandomCaller& r, GLenum binding, T* memory) {
  return [&r, binding, memory] {
    const std::intptr_t offset = r.random.integer(0, 3) * 4;
    return get_integer(binding) != 0 ? reinterpret_cast<T*>(offset) : memory + offset;
  };
}

void add_program_calls(RandomCaller& caller, ProgramMemory& memory);

}  // namespace rc::test
