// What GLX and EGL ask of an X server. This header keeps Xlib's macros to itself.
#pragma once

#include <functional>
#include <vector>

struct _XDisplay;

namespace rc::gl::x11 {

using Connection = ::_XDisplay;
using Id = unsigned long;  // of a window, a pixmap or a visual

inline constexpr int window_depth = 24;

// To the server that DISPLAY names. Null if there is none, or no Xlib.
Connection* open_connection();

int default_screen(Connection* connection);

// Those whose pixels are 24 bits of red, green and blue, the default one first. A server that has
// GLX has dozens that are alike to X.
std::vector<Id> usable_visuals(Connection* connection, int screen);

// Until the server has done all that it was asked.
void wait_for_server(Connection* connection);

// Keeps the errors of these requests from the program's handler, which would end it. The last
// request must wait for a reply.
void ignoring_errors(Connection* connection, const std::function<void()>& requests);

// Calls the program's handler, as an error from the server would.
void raise_error(Connection* connection, int code, int major_opcode);

}  // namespace rc::gl::x11
