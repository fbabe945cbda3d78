// Checks of the tokens that commands are given.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include "frame/gl_tokens.h"
#include "gl_driver/api/errors.h"

namespace rc::gl {

template <class Enum>
Enum from_gl(GLenum name, GLenum error = GL_INVALID_ENUM) {
  const auto found = std::ranges::find(gl_tokens<Enum>, name);
  require(found != gl_tokens<Enum>.end(), error);
  return static_cast<Enum>(found - gl_tokens<Enum>.begin());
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

}  // namespace rc::gl
