// A program for the tests of --input and --window. It draws in two windows in turn, the first red
// and the second green, and prints the events that come before each round.
#include <GL/glx.h>
#include <X11/Xutil.h>

#include <array>
#include <cstdio>

namespace {

void print_events(Display* display, int round) {
  while (XPending(display) > 0) {
    XEvent event;
    XNextEvent(display, &event);
    const char* way = event.type == KeyPress || event.type == ButtonPress ? "+" : "-";
    if (event.type == KeyPress || event.type == KeyRelease) {
      KeySym symbol = 0;
      XLookupString(&event.xkey, nullptr, 0, &symbol, nullptr);
      std::printf("%d:%s%s ", round, way, XKeysymToString(symbol));
    } else if (event.type == ButtonPress || event.type == ButtonRelease) {
      std::printf("%d:%s%u@%d,%d ", round, way, event.xbutton.button, event.xbutton.x,
                  event.xbutton.y);
    }
  }
}

}  // namespace

int main() {
  Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) return 9;
  std::array wanted{GLX_RGBA, GLX_DOUBLEBUFFER, 0};
  static XVisualInfo* visual = glXChooseVisual(display, 0, wanted.data());
  static GLXContext context = glXCreateContext(display, visual, nullptr, True);
  const Window root = XDefaultRootWindow(display);
  XSetWindowAttributes values{
      .event_mask = KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask,
      .colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
  std::array<Window, 2> windows{};
  for (int i = 0; i < 2; ++i) {
    windows[i] = XCreateWindow(display, root, 30 + 20 * i, 40, 8, 6, 0, visual->depth, InputOutput,
                               visual->visual, CWColormap | CWEventMask, &values);
    XMapWindow(display, windows[i]);
  }
  glXMakeCurrent(display, windows[0], context);
  for (int round = 0;; ++round) {
    print_events(display, round);
    for (int i = 0; i < 2; ++i) {
      glXMakeCurrent(display, windows[i], context);
      glClearColor(i == 0 ? 1 : 0, i == 1 ? 1 : 0, static_cast<float>(round) / 255, 1);
      glClear(GL_COLOR_BUFFER_BIT);
      glXSwapBuffers(display, windows[i]);
    }
  }
}
