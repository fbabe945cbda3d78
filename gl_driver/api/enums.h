// GL's names for the seam's enumerations. A table lists them in the order of the enumerators.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include "frame/fragment_ops.h"
#include "gl_driver/api/errors.h"

// In namespace rc::gl.
#define GL_NAMES(Enum, ...) \
  template <>               \
  inline constexpr auto gl_names<Enum> = std::to_array<GLenum>({__VA_ARGS__});

namespace rc::gl {

template <class Enum>
inline constexpr auto gl_names = nullptr;

template <class Enum>
Enum from_gl(GLenum name, GLenum error = GL_INVALID_ENUM) {
  const auto found = std::ranges::find(gl_names<Enum>, name);
  require(found != gl_names<Enum>.end(), error);
  return static_cast<Enum>(found - gl_names<Enum>.begin());
}

template <class Enum>
GLenum to_gl(Enum value) {
  return gl_names<Enum>[static_cast<std::size_t>(value)];
}

inline bool is_one_of(GLenum name, std::initializer_list<GLenum> names) {
  return std::ranges::find(names, name) != names.end();
}

// Returns the name, or fails with GL_INVALID_ENUM.
inline GLenum one_of(GLenum name, std::initializer_list<GLenum> names) {
  require(is_one_of(name, names), GL_INVALID_ENUM);
  return name;
}

// The i of GL_LIGHTi, GL_TEXTUREi and the like, or GL_INVALID_ENUM.
inline int index_from(GLenum name, GLenum first, unsigned count) {
  require(name - first < count, GL_INVALID_ENUM);
  return static_cast<int>(name - first);
}

// Which of the front and the back `face` names.
inline std::array<bool, 2> faces_named(GLenum face) {
  one_of(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK});
  return {face != GL_BACK, face != GL_FRONT};
}

GL_NAMES(CompareFunc, GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL,
         GL_ALWAYS)

}  // namespace rc::gl
