// The types of numbers in an application's arrays.
#pragma once

#include <cstddef>
#include <cstring>

#include "gl_driver/api/errors.h"

namespace rc::gl {

// Calls visit(T()) for the C type that `type` names.
template <class Visit>
auto visit_type(GLenum type, const Visit& visit) {
  switch (type) {
    case GL_BYTE: return visit(GLbyte());  // NOLINT(bugprone-branch-clone): the types differ
    case GL_UNSIGNED_BYTE: return visit(GLubyte());
    case GL_SHORT: return visit(GLshort());
    case GL_UNSIGNED_SHORT: return visit(GLushort());
    case GL_INT: return visit(GLint());
    case GL_UNSIGNED_INT: return visit(GLuint());
    case GL_FLOAT: return visit(GLfloat());
    case GL_DOUBLE: return visit(GLdouble());
    default: fail(GL_INVALID_ENUM);
  }
}

inline std::size_t size_of_number(GLenum type) {
  return visit_type(type, [](auto number) { return sizeof number; });
}

// From an address of any alignment.
template <class T>
T load(const std::byte* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

}  // namespace rc::gl
