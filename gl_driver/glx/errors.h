// A GLX function reports an error as a server would: through the program's X error handler.
#pragma once

#include "gl_driver/glx/glx.h"

namespace rc::gl::glx {

// Numbered as in the protocol, from the extension's first error.
enum class GlxError { bad_context = 0, bad_drawable = 2, bad_config = 9, bad_profile = 13 };

struct ProtocolError {
  ProtocolError(int core_code) : code(core_code) {}
  ProtocolError(GlxError error) : code(static_cast<int>(error)), is_core(false) {}

  int code;
  bool is_core = true;
};

inline void check(bool condition, ProtocolError error) {
  if (!condition) throw ProtocolError(error);
}

// For a catch block. Xlib's own handler ends the program.
void report_exception(Display* display) noexcept;

}  // namespace rc::gl::glx
