#pragma once

#include "frame/pbr/color.h"

namespace rc::models {

// The inverse of linear_of(), for colours that a file gives in linear light. Alpha stays.
inline vec3 encode_srgb(vec3 color) {
  for (int i = 0; i < 3; ++i) {
    color[i] = color[i] <= 0.0031308F ? 12.92 * color[i] : 1.055 * power(color[i], 1 / 2.4) - 0.055;
  }
  return color;
}

inline vec4 encode_srgb(const vec4& color) { return {encode_srgb(vec3(color)), color.a}; }

}  // namespace rc::models
