// Vectors, and the transcendental functions that may reach a pixel.
//
// The C library's sin, exp and pow differ in the last bit between CPUs, and so does whatever in GLM
// calls them (rotate, perspective). These use only + - * /, which IEEE 754 pins down.
#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace rc {

using glm::dmat4;
using glm::dvec3;
using glm::dvec4;
using glm::ivec2;
using glm::mat3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

// Exact at multiples of 90 degrees.
double sin_degrees(double angle);
double cos_degrees(double angle);

// For x >= 0, to about 14 digits.
double power(double x, double exponent);

// Counter-clockwise about a unit axis.
dmat4 rotation(double degrees, const dvec3& axis);

// As gluPerspective.
dmat4 perspective(double fov_degrees, double aspect, double near, double far);

// For vectors and matrices.
template <class T>
bool is_finite(const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::isfinite(value);
  } else {
    for (int i = 0; i < T::length(); ++i) {
      if (!is_finite(value[i])) return false;
    }
    return true;
  }
}

}  // namespace rc
