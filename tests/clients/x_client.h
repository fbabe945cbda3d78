// A connection to the X server, with one window.
#pragma once

#include <vector>

#include "tests/support/catch.h"
// After Catch, for its macros.
#include <GL/glx.h>

namespace rc::test {

inline constexpr unsigned long red = 0xFF0000;
inline constexpr unsigned long blue = 0x0000FF;

inline int last_x_error = 0;

class XClient {
 public:
  XClient() {
    REQUIRE(display != nullptr);
    last_x_error = 0;
    XSetErrorHandler([](Display*, XErrorEvent* error) { return last_x_error = error->error_code; });
  }
  XClient(const XClient&) = delete;
  XClient& operator=(const XClient&) = delete;
  ~XClient() { XCloseDisplay(display); }

  // It is 40x30.
  void show_window(int visual_id) {
    XVisualInfo wanted{.visualid = static_cast<VisualID>(visual_id)};
    int count = 0;
    XVisualInfo* visual = XGetVisualInfo(display, VisualIDMask, &wanted, &count);
    REQUIRE(count == 1);
    const Window root = XDefaultRootWindow(display);
    XSetWindowAttributes values{
        .override_redirect = True,
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    window = XCreateWindow(display, root, 0, 0, 40, 30, 0, visual->depth, InputOutput,
                           visual->visual, CWColormap | CWOverrideRedirect, &values);
    XFree(visual);
    XMapWindow(display, window);
    XSync(display, False);
  }

  // What the server has, from the top left.
  std::vector<unsigned long> shown(int x, int y, int width = 1, int height = 1) const {
    XImage* image = XGetImage(display, window, x, y, width, height, AllPlanes, ZPixmap);
    REQUIRE(image != nullptr);
    std::vector<unsigned long> pixels(static_cast<std::size_t>(width) * height);
    for (int i = 0; i < width * height; ++i) {
      pixels[i] = XGetPixel(image, i % width, i / width) & 0xFFFFFF;
    }
    XDestroyImage(image);
    return pixels;
  }

  Display* const display = XOpenDisplay(nullptr);
  Window window = 0;
};

inline void draw_red_over_blue() {
  glClearColor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glColor3f(1, 0, 0);
  glRectf(-1, 0, 1, 1);
}

inline void clear_to_blue() {
  glClearColor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace rc::test
