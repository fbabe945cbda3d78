// What every EGL function shares: it throws its error, and takes lists of attributes.
#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <map>

namespace rc::gl::egl {

struct Error {
  EGLint code;
};

inline void check(bool condition, EGLint code) {
  if (!condition) throw Error{code};
}

inline std::map<EGLint, EGLint> attributes_in(const EGLint* list) {
  std::map<EGLint, EGLint> attributes;
  for (; list != nullptr && list[0] != EGL_NONE; list += 2) attributes[list[0]] = list[1];
  return attributes;
}

}  // namespace rc::gl::egl
