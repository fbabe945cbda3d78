#pragma once

#include <type_traits>

#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"

// The four forms of a command such as glLight, whose function takes a Parameter last.
#define GL_PARAMETER_ENTRIES(stem, ...) \
  GL_ENTRIES(stem##i, __VA_ARGS__) GL_ENTRIES(stem##f, __VA_ARGS__)

namespace rc::gl {

// Of lights, materials, fog and points.
inline int parameter_count(GLenum name) {
  switch (name) {
    case GL_AMBIENT:
    case GL_DIFFUSE:
    case GL_SPECULAR:
    case GL_EMISSION:
    case GL_AMBIENT_AND_DIFFUSE:
    case GL_POSITION:
    case GL_LIGHT_MODEL_AMBIENT:
    case GL_FOG_COLOR: return 4;
    case GL_SPOT_DIRECTION:
    case GL_COLOR_INDEXES:
    case GL_POINT_DISTANCE_ATTENUATION: return 3;
    default: return 1;
  }
}

template <class T>
Parameter parameter_named(GLenum name, T value) {
  if constexpr (std::is_pointer_v<T>) {
    return {value, parameter_count(name)};
  } else {
    return value;
  }
}

template <auto function>
constexpr auto with_parameter = [](Context& c, GLenum name, auto value) {
  listed<function>(c, name, parameter_named(name, value));
};

// Returns the number, or fails with GL_INVALID_VALUE.
inline float in_range(float number, float least,
                      float most = std::numeric_limits<float>::infinity()) {
  require(number >= least && number <= most, GL_INVALID_VALUE);
  return number;
}

// Which of the front and the back `face` names.
inline std::array<bool, 2> faces_named(GLenum face) {
  one_of(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK});
  return {face != GL_BACK, face != GL_FRONT};
}

}  // namespace rc::gl
