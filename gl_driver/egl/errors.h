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

// Of this thread.
EGLint& last_error();

// For a catch block.
EGLint code_of_exception() noexcept;

}  // namespace rc::gl::egl
