// A command that GL refuses throws before it changes anything. Its entry point records the error.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

namespace rc::gl {

struct GlError {
  GLenum code;
  const char* reason = nullptr;  // a literal, for debug output
};

[[noreturn]] void fail(GLenum code, const char* reason = nullptr);

inline void require(bool condition, GLenum code, const char* reason = nullptr) {
  if (!condition) fail(code, reason);
}

}  // namespace rc::gl
