#include "gl_driver/glx/errors.h"

#include <exception>
#include <new>

#include "gl_driver/api/messages.h"

// Last, for its macros.
#include <X11/Xlibint.h>
#undef max
#undef min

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
  XQueryExtension(display, "GLX", &opcode, &first_event, &first_error);
  xError packet{};
  packet.errorCode = error.code + (error.is_core ? 0 : first_error);
  packet.majorCode = opcode;
  LockDisplay(display);
  packet.sequenceNumber = display->request;
  _XError(display, &packet);
  UnlockDisplay(display);
}

}  // namespace rc::gl::glx
