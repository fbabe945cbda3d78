#include "gl_driver/glx/errors.h"

#include <exception>
#include <new>

#include "gl_driver/api/messages.h"
#include "gl_driver/x11/server.h"

namespace rc::gl::glx {
namespace {

ProtocolError current_error() {
  try {
    throw;
  } catch (const ProtocolError& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return BadAlloc;
  } catch (const std::exception& error) {
    say(error.what());
    return BadAlloc;
  }
}

}  // namespace

void report_exception(Display* display) noexcept {
  const ProtocolError error = current_error();
  int opcode = 0;
  int first_event = 0;
  int first_error = 0;
  XLIB(XQueryExtension)(display, "GLX", &opcode, &first_event, &first_error);
  x11::raise_error(display, error.code + (error.is_core ? 0 : first_error), opcode);
}

}  // namespace rc::gl::glx
