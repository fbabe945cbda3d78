// A command that GL refuses throws before it changes anything. Its entry point records the error.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

namespace rc::gl {

struct GlError {
  GLenum code;
};

[[noreturn]] void fail(GLenum code);

inline void require(bool condition, GLenum code) {
  if (!condition) fail(code);
}

}  // namespace rc::gl
