#include "gl_driver/x11/server.h"

#include <cstdlib>
#include <span>

#include "gl_driver/x11/xlib.h"

// Last, for its macros.
#include <X11/Xlibint.h>
#undef max
#undef min

namespace rc::gl::x11 {

Connection* open_connection() {
  return std::getenv("DISPLAY") != nullptr && xlib() ? XLIB(XOpenDisplay)(nullptr) : nullptr;
}

int default_screen(Connection* connection) { return DefaultScreen(connection); }

std::vector<Id> usable_visuals(Connection* connection, int screen) {
  XVisualInfo wanted{.screen = screen,
                     .depth = window_depth,
                     .c_class = TrueColor,
                     .red_mask = 0xFF0000,
                     .blue_mask = 0xFF};
  constexpr long fields =
      VisualScreenMask | VisualDepthMask | VisualClassMask | VisualRedMaskMask | VisualBlueMaskMask;
  int count = 0;
  const XlibPointer<XVisualInfo> found(XLIB(XGetVisualInfo)(connection, fields, &wanted, &count));
  std::vector<Id> ids;
  for (const XVisualInfo& info : std::span(found.get(), count)) {
    const bool is_default = info.visual == DefaultVisual(connection, screen);
    ids.insert(is_default ? ids.begin() : ids.end(), info.visualid);
  }
  return ids;
}

void wait_for_server(Connection* connection) { XLIB(XSync)(connection, False); }

// Unlike XSetErrorHandler, this concerns one connection, and leaves earlier requests' errors alone.
void ignoring_errors(Connection* connection, const std::function<void()>& requests) {
  XLIB(XLockDisplay)(connection);
  _XAsyncErrorState errors{.min_sequence_number = XLIB(XNextRequest)(connection)};
  LockDisplay(connection);
  _XAsyncHandler handler{connection->async_handlers, XLIB(_XAsyncErrorHandler),
                         reinterpret_cast<XPointer>(&errors)};
  connection->async_handlers = &handler;
  UnlockDisplay(connection);
  requests();
  LockDisplay(connection);
  XLIB(_XDeqAsyncHandler)(connection, &handler);
  UnlockDisplay(connection);
  XLIB(XUnlockDisplay)(connection);
}

void raise_error(Connection* connection, int code, int major_opcode) {
  xError packet{};
  packet.errorCode = code;
  packet.majorCode = major_opcode;
  LockDisplay(connection);
  packet.sequenceNumber = connection->request;
  XLIB(_XError)(connection, &packet);
  UnlockDisplay(connection);
}

}  // namespace rc::gl::x11
