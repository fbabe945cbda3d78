// What the elements of a vertex array are made of, and how they become attributes (section 2.8).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/math.h"
#include "gl_driver/api/errors.h"

namespace rc::gl {

// What becomes of an integer.
//
//   number      the float that is nearest
//   fraction    its type's range is [0, 1] or [-1, 1], so that no signed one is 0
//   normalized  the same, but a signed 0 stays 0, as in ES 3.0 and on all of today's hardware
//   integer     itself, as an attribute's bits
enum class Reading : std::uint8_t { number, fraction, normalized, integer };

constexpr bool is_packed_type(GLenum type) {
  return type == GL_INT_2_10_10_10_REV || type == GL_UNSIGNED_INT_2_10_10_10_REV;
}

struct ArrayFormat {
  GLint size = 4;
  GLenum type = GL_FLOAT;
  Reading reading = Reading::number;
  bool is_bgra = false;

  std::size_t element_bytes() const;
  bool normalizes() const { return reading == Reading::fraction || reading == Reading::normalized; }
};

// Elements that are `step` bytes apart: those that are `chosen`, or else the first `count`.
struct ArrayElements {
  const std::byte* first;
  std::size_t step;
  std::size_t count;
  std::span<const std::uint32_t> chosen;

  const std::byte* operator[](std::size_t i) const {
    return first + step * (chosen.empty() ? i : chosen[i]);
  }
};

// Writes `format.size` words for each.
void convert(const ArrayFormat& format, const ArrayElements& elements, float* out);

// What it lacks is from (0, 0, 0, 1).
vec4 convert_one(const ArrayFormat& format, const void* element);

}  // namespace rc::gl
