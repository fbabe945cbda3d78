// An OpenGL program for the tests of `run`. It links libGL before libOSMesa.
//
//   painter osmesa|egl|glx FRAMES [blue|crash|compute|error|later|probe|samples|stall|wayland]
//
// It prints its renderer and version. Frame i is 8x6, with i in its green, and red in its top left
// corner.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string_view>

#include "gl_driver/osmesa/osmesa.h"

namespace {

constexpr int width = 8;
constexpr int height = 6;

// Each door makes a context current, and returns what ends a frame; or nothing, if it fails.
using EndFrame = std::function<void()>;

EndFrame open_osmesa(int major) {
  static std::array<GLuint, std::size_t{width} * height> pixels;
  const std::array attributes{OSMESA_CONTEXT_MAJOR_VERSION, major, 0};
  static OSMesaContext context = nullptr;  // a leak checker finds it here
  context = OSMesaCreateContextAttribs(attributes.data(), nullptr);
  if (context == nullptr) return {};
  OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, width, height);
  return glFinish;
}

EndFrame open_egl(int major, std::string_view fault) {
  EGLDisplay display = eglGetPlatformDisplay(
      fault == "wayland" ? EGL_PLATFORM_WAYLAND_KHR : EGL_PLATFORM_SURFACELESS_MESA, nullptr,
      nullptr);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_SAMPLES,
                          fault == "samples" ? 16 : 0, EGL_NONE};
  const std::array size{EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
  const std::array version{EGL_CONTEXT_MAJOR_VERSION, major, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &count);
  if (count == 0) return {};
  EGLSurface surface = eglCreatePbufferSurface(display, config, size.data());
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  if (eglMakeCurrent(display, surface, surface, context) == EGL_FALSE) return {};
  return [=] {
    glFinish();  // as many programs do; the two are one frame
    eglSwapBuffers(display, surface);
  };
}

EndFrame open_glx() {
  Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) return {};
  std::array wanted{GLX_RGBA, GLX_DOUBLEBUFFER, 0};
  XVisualInfo* visual = glXChooseVisual(display, 0, wanted.data());
  const Window root = XDefaultRootWindow(display);
  XSetWindowAttributes values{.colormap =
                                  XCreateColormap(display, root, visual->visual, AllocNone)};
  const Window window = XCreateWindow(display, root, 0, 0, width, height, 0, visual->depth,
                                      InputOutput, visual->visual, CWColormap, &values);
  glXMakeCurrent(display, window, glXCreateContext(display, visual, nullptr, True));
  XFree(visual);
  return [=] {
    glFinish();
    glXSwapBuffers(display, window);
  };
}

void paint(int frame, bool is_blue) {
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0, static_cast<float>(frame % 256) / 255, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, height - 1, 1, 1);
  glColor3f(is_blue ? 0 : 1, 0, is_blue ? 1 : 0);
  glRectf(-1, -1, 1, 1);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 64;
  const std::string_view door = argv[1];
  const std::string_view fault = argc > 3 ? argv[3] : "";
  const int major = fault == "later" ? 4 : 1;
  if (fault == "probe") open_osmesa(4);
  const EndFrame end_frame = door == "osmesa" ? open_osmesa(major)
                             : door == "egl"  ? open_egl(major, fault)
                                              : open_glx();
  if (!end_frame) return 9;
  std::puts(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  std::puts(reinterpret_cast<const char*>(glGetString(GL_VERSION)));
  if (fault == "compute") OSMesaGetProcAddress("glDispatchCompute")();
  for (int frame = 0; frame < std::atoi(argv[2]); ++frame) {
    if (fault == "error") glEnable(GL_TRIANGLES);
    paint(frame, fault == "blue");
    end_frame();
  }
  if (fault == "crash") std::abort();
  if (fault == "stall") pause();
}
