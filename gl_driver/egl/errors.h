// An EGL function throws its error, which becomes what eglGetError returns.
#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace rc::gl::egl {

struct Error {
  EGLint code;
};

inline void check(bool condition, EGLint code) {
  if (!condition) throw Error{code};
}

}  // namespace rc::gl::egl
