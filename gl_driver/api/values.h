// Numbers on their way into and out of GL's state (sections 2.14 and 6.1.2).
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "base/math.h"
#include "gl_driver/api/enums.h"

namespace rc::gl {

// Table 2.9: the whole range of an integer type is [0, 1] or [-1, 1].
template <class T>
float normalized(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<float>(value);
  } else {
    using Real = std::conditional_t<sizeof(T) < 4, float, double>;
    constexpr Real most = std::numeric_limits<std::make_unsigned_t<T>>::max();
    return static_cast<float>((std::is_signed_v<T> ? 2 * Real(value) + 1 : Real(value)) / most);
  }
}

// The arguments of glVertex3s and its many kin. What they leave out is from (0, 0, 0, 1).
template <int size, bool normalizes = false, class T>
vec4 to_vector(const T* numbers) {
  vec4 value(0, 0, 0, 1);
  for (int i = 0; i < size; ++i) {
    value[i] = normalizes ? normalized(numbers[i]) : static_cast<float>(numbers[i]);
  }
  return value;
}

template <int size, bool normalizes = false, class... Ts>
vec4 to_vector(Ts... numbers) {
  const std::array values{numbers...};
  return to_vector<size, normalizes>(values.data());
}

// To [0, 1]. What is not a number becomes 0.
template <class T>
T saturate(T value) {
  return value > 0 ? std::min(value, T(1)) : 0;
}
inline vec4 saturate(const vec4& v) {
  return {saturate(v.x), saturate(v.y), saturate(v.z), saturate(v.w)};
}

// The nearest integer that there is, for any value.
template <class Integer = GLint>
Integer nearest_int(double value) {
  using Range = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value >= static_cast<double>(Range::max())) return Range::max();
  return static_cast<Integer>(std::round(std::max<double>(value, Range::min())));
}

// Returns the number, or fails with GL_INVALID_VALUE.
inline float in_range(float number, float least,
                      float most = std::numeric_limits<float>::infinity()) {
  require(number >= least && number <= most, GL_INVALID_VALUE);
  return number;
}

// The value of a command such as glLightiv, copied so that a display list can keep it.
struct Parameter {
  dvec4 numbers{0};
  bool is_integer = false;
  bool is_vector = false;  // given by pointer

  Parameter(GLint value) : numbers(value, 0, 0, 0), is_integer(true) {}
  Parameter(GLfloat value) : numbers(value, 0, 0, 0) {}
  Parameter(GLdouble value) : numbers(value, 0, 0, 0) {}
  template <class T>
  Parameter(const T* values, int count) : is_integer(std::is_integral_v<T>), is_vector(true) {
    for (int i = 0; i < count; ++i) numbers[i] = values[i];
  }

  float number() const { return static_cast<float>(numbers.x); }
  GLint integer() const { return nearest_int(numbers.x); }
  GLenum name() const { return static_cast<GLenum>(integer()); }

  // These two are GL_INVALID_ENUM for a command that takes one number.
  vec4 vector() const {
    require(is_vector, GL_INVALID_ENUM);
    return numbers;
  }
  vec4 color() const {
    vec4 result = vector();
    for (int i = 0; is_integer && i < 4; ++i) result[i] = normalized(GLint(numbers[i]));
    return result;
  }
};

// The answer to a query, which is converted to the type that the caller asks for.
class Values {
 public:
  Values() = default;
  template <class T>
  Values(const T& value) {
    append(value);
  }
  template <class... Ts>
  static Values of(const Ts&... values) {
    Values result;
    (result.append(values), ...);
    return result;
  }

  // Colours, normals and depths, for which the largest integer stands for 1.
  static Values fractions(Values values) {
    values.are_fractions_ = true;
    return values;
  }

  template <class T>
  void store(T* out) const {
    for (int i = 0; out != nullptr && i < count_; ++i) {
      if constexpr (std::is_same_v<T, GLboolean>) {
        out[i] = numbers_[i] != 0;
      } else if constexpr (std::is_integral_v<T>) {
        out[i] = nearest_int<T>(are_fractions_ ? numbers_[i] * 2147483647.0 : numbers_[i]);
      } else {
        out[i] = static_cast<T>(numbers_[i]);
      }
    }
  }

 private:
  template <class T>
  void append(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      append(to_gl(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
      numbers_[count_++] = static_cast<double>(value);
    } else if constexpr (requires { value.begin(); }) {
      for (const auto& element : value) append(element);
    } else {
      for (int i = 0; i < T::length(); ++i) append(value[i]);
    }
  }

  std::array<double, 24> numbers_{};
  int count_ = 0;
  bool are_fractions_ = false;
};

}  // namespace rc::gl
