#include "cli/run/x_display.h"

#include <fmt/format.h>
#include <sys/socket.h>

#include <cctype>
#include <cstdlib>
#include <thread>

#include "base/errors.h"
#include "base/shared_library.h"
#include "base/text.h"

// Last, for its macros.
#include <X11/Xlib.h>
#include <X11/keysym.h>

#define XLIB(function) xlib().find<decltype(&(function))>(#function)
#define XTEST(function) xtest().find<decltype(&(function))>(#function)

// From XTest.h, which would be one more package to build with.
extern "C" {
Bool XTestFakeKeyEvent(Display*, unsigned code, Bool is_press, unsigned long delay);
Bool XTestFakeButtonEvent(Display*, unsigned button, Bool is_press, unsigned long delay);
Bool XTestFakeMotionEvent(Display*, int screen, int x, int y, unsigned long delay);
}

namespace rc::cli {
namespace {

const SharedLibrary& xlib() {
  static const SharedLibrary library("libX11.so.6");
  return library;
}

const SharedLibrary& xtest() {
  static const SharedLibrary library("libXtst.so.6");
  return library;
}

// Also a character for itself, and "left" for "Left".
KeySym symbol_named(const std::string& name) {
  const auto first = static_cast<unsigned char>(name[0]);
  if (name.size() == 1 && std::isgraph(first) != 0) return first;
  std::string capitalised = lower_case(name);
  if (!name.empty()) capitalised[0] = std::toupper(first);
  const KeySym symbol = XLIB(XStringToKeysym)(name.c_str());
  return symbol != NoSymbol ? symbol : XLIB(XStringToKeysym)(capitalised.c_str());
}

void set_repeating(Display* connection, unsigned code, bool repeats) {
  XKeyboardControl control{.key = static_cast<int>(code),
                           .auto_repeat_mode = repeats ? AutoRepeatModeOn : AutoRepeatModeOff};
  XLIB(XChangeKeyboardControl)(connection, KBKey | KBAutoRepeatMode, &control);
}

}  // namespace

XDisplay::XDisplay() {
  if (std::getenv("DISPLAY") == nullptr || !xlib()) return;
  connection_ = XLIB(XOpenDisplay)(nullptr);
  // A program's window may be gone at any moment.
  XLIB(XSetErrorHandler)([](Display* /*connection*/, XErrorEvent* /*error*/) { return 0; });
}

XDisplay::~XDisplay() {
  // Ctrl-C ends our Xvfb too, and Xlib would make a fatal error of that.
  char byte = 0;
  if (connection_ == nullptr ||
      recv(ConnectionNumber(connection_), &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0) {
    return;
  }
  while (!keys_down_.empty()) set_key(*keys_down_.begin(), false);
  while (!buttons_down_.empty()) set_button(*buttons_down_.begin(), false);
  for (const unsigned code : keys_that_repeated_) set_repeating(connection_, code, true);
  XLIB(XCloseDisplay)(connection_);
}

pid_t XDisplay::server_process() const {
  ucred peer{};
  socklen_t length = sizeof peer;
  if (*this) getsockopt(ConnectionNumber(connection_), SOL_SOCKET, SO_PEERCRED, &peer, &length);
  return peer.pid;
}

void XDisplay::require_input() const {
  for (const SharedLibrary* library : {&xlib(), &xtest()}) {
    if (*library) continue;
    throw BackendError(fmt::format("--input: {}; install Debian's libxtst6", library->error()));
  }
  const char* name = std::getenv("DISPLAY");
  if (name == nullptr)
    throw BackendError("--input needs an X server; install Xvfb (Debian's xvfb)");
  int unused = 0;
  if (!*this || XLIB(XQueryExtension)(connection_, "XTEST", &unused, &unused, &unused) == False) {
    throw BackendError(
        fmt::format("--input: display {} {}; unset DISPLAY, and run starts an Xvfb of its own",
                    name, *this ? "lacks the XTEST extension" : "cannot be opened"));
  }
}

std::vector<unsigned> XDisplay::key_codes(const std::string& symbol) const {
  const KeySym wanted = symbol_named(symbol);
  if (wanted == NoSymbol) {
    throw InputError(fmt::format(
        "unknown key \"{}\"; use X's names, such as a, space, Return, Left or F1", symbol));
  }
  const unsigned code = XLIB(XKeysymToKeycode)(connection_, wanted);
  XKeyEvent event{.display = connection_, .keycode = code};
  if (code != 0 && XLIB(XLookupKeysym)(&event, 0) == wanted) return {code};
  if (code != 0 && XLIB(XLookupKeysym)(&event, 1) == wanted) {
    return {XLIB(XKeysymToKeycode)(connection_, XK_Shift_L), code};
  }
  throw InputError(fmt::format("the display's keyboard has no key \"{}\"", symbol));
}

// Toolkits draw in a child of the window that takes their keys, so the focus goes to the outermost
// one of the same client. Each client has a range of 2^18 ids or more.
bool XDisplay::focus(std::uint32_t window) {
  XWindowAttributes attributes{};
  XLIB(XGetWindowAttributes)(connection_, window, &attributes);
  if (attributes.map_state != IsViewable) return false;
  Window outermost = window;
  for (Window parent = window; parent >> 18 == window >> 18;) {
    outermost = parent;
    Window root = 0;
    Window* children = nullptr;
    unsigned count = 0;
    if (XLIB(XQueryTree)(connection_, outermost, &root, &parent, &children, &count) == 0) break;
    XLIB(XFree)(children);
  }
  XLIB(XSetInputFocus)(connection_, outermost, RevertToPointerRoot, CurrentTime);
  return true;
}

// The server repeats a held key by the real clock. And toolkits take a press for such a repetition
// if it comes within 20 ms of the release.
void XDisplay::set_key(unsigned code, bool is_down) {
  if (keys_down_.contains(code) == is_down) return;
  if (is_down) {
    XKeyboardState state{};
    XLIB(XGetKeyboardControl)(connection_, &state);
    if ((state.auto_repeats[code / 8] >> code % 8 & 1) != 0) keys_that_repeated_.insert(code);
    set_repeating(connection_, code, false);
    std::this_thread::sleep_until(releases_[code] + std::chrono::milliseconds(25));
    keys_down_.insert(code);
  } else {
    keys_down_.erase(code);
  }
  XTEST(XTestFakeKeyEvent)(connection_, code, is_down ? True : False, 0);
  finish();
  if (!is_down) releases_[code] = std::chrono::steady_clock::now();
}

void XDisplay::set_button(unsigned button, bool is_down) {
  if (is_down) {
    buttons_down_.insert(button);
  } else {
    buttons_down_.erase(button);
  }
  XTEST(XTestFakeButtonEvent)(connection_, button, is_down ? True : False, 0);
}

void XDisplay::move_pointer(std::uint32_t window, ivec2 pixel) {
  ivec2 place(0);
  Window child = 0;
  const auto translate = XLIB(XTranslateCoordinates);
  translate(connection_, window, DefaultRootWindow(connection_), pixel.x, pixel.y, &place.x,
            &place.y, &child);
  XTEST(XTestFakeMotionEvent)(connection_, DefaultScreen(connection_), place.x, place.y, 0);
}

// The first reply may leave before other clients' events do.
void XDisplay::finish() {
  XLIB(XSync)(connection_, True);
  XLIB(XSync)(connection_, True);
}

}  // namespace rc::cli
