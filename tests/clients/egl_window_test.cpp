// An EGL program with windows, to be run on our driver under an X server.
#include <array>
#include <vector>

#include "tests/clients/x_client.h"
// After the above, for Xlib's types.
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace rc::test {
namespace {

struct EglClient : XClient {
  ~EglClient() {
    eglReleaseThread();
    eglTerminate(egl);
  }

  // With a window, but no surface yet.
  void open(EGLDisplay its_display, EGLenum api = EGL_OPENGL_API) {
    egl = its_display;
    REQUIRE(eglInitialize(egl, nullptr, nullptr));
    REQUIRE(eglBindAPI(api));
    EGLint count = 0;
    REQUIRE(eglChooseConfig(egl, nullptr, &config, 1, &count));
    EGLint visual = 0;
    REQUIRE(eglGetConfigAttrib(egl, config, EGL_NATIVE_VISUAL_ID, &visual));
    show_window(visual);
  }

  void use(EGLSurface its_surface) {
    surface = its_surface;
    const std::array version{EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
    EGLContext context = eglCreateContext(egl, config, EGL_NO_CONTEXT, version.data());
    REQUIRE(eglMakeCurrent(egl, surface, surface, context));
  }

  void open_and_use(EGLenum api = EGL_OPENGL_API) {
    open(eglGetDisplay(display), api);
    use(eglCreateWindowSurface(egl, config, window, nullptr));
  }

  EGLDisplay egl = EGL_NO_DISPLAY;
  EGLConfig config = nullptr;
  EGLSurface surface = EGL_NO_SURFACE;
};

TEST_CASE_METHOD(EglClient, "an EGL window is shown at a swap, however its display was found") {
  const int way = GENERATE(0, 1, 2, 3);
  open(way < 2
           ? eglGetDisplay(way == 0 ? display : EGL_DEFAULT_DISPLAY)
           : eglGetPlatformDisplay(EGL_PLATFORM_X11_EXT, way == 2 ? display : nullptr, nullptr));
  const auto create = reinterpret_cast<PFNEGLCREATEPLATFORMWINDOWSURFACEEXTPROC>(
      eglGetProcAddress("eglCreatePlatformWindowSurfaceEXT"));
  use(way < 2    ? eglCreateWindowSurface(egl, config, window, nullptr)
      : way == 2 ? create(egl, config, &window, nullptr)
                 : eglCreatePlatformWindowSurface(egl, config, &window, nullptr));
  glClear(GL_COLOR_BUFFER_BIT);
  REQUIRE(eglSwapBuffers(egl, surface));
  draw_red_over_blue();
  glFlush();
  CHECK(shown(39, 0)[0] == 0);
  REQUIRE(eglSwapBuffers(egl, surface));
  CHECK(shown(39, 14, 1, 2) == std::vector{red, blue});
}

TEST_CASE_METHOD(EglClient, "an EGL window follows a resize, in OpenGL and ES") {
  open_and_use(GENERATE(EGL_OPENGL_API, EGL_OPENGL_ES_API));
  XResizeWindow(display, window, 100, 80);
  EGLint width = 0;
  eglQuerySurface(egl, surface, EGL_WIDTH, &width);
  CHECK(width == 100);
  switch (GENERATE(0, 1, 2)) {
    case 0: eglSwapBuffers(egl, surface); break;
    case 1: eglWaitNative(EGL_CORE_NATIVE_ENGINE); break;
    default: glViewport(0, 0, 100, 80);
  }
  clear_to_blue();
  eglSwapBuffers(egl, surface);
  CHECK(shown(99, 79)[0] == blue);
}

TEST_CASE_METHOD(EglClient, "an EGL pixmap is drawn at eglWaitClient") {
  open(eglGetDisplay(display));
  window = XCreatePixmap(display, window, 40, 30, 24);
  const std::array<EGLint, 3> wanted{EGL_MATCH_NATIVE_PIXMAP, static_cast<int>(window), EGL_NONE};
  EGLint count = 0;
  eglChooseConfig(egl, wanted.data(), &config, 1, &count);
  REQUIRE(count == 1);
  use(eglCreatePixmapSurface(egl, config, window, nullptr));
  draw_red_over_blue();
  eglWaitClient();
  CHECK(shown(0, 14, 1, 2) == std::vector{red, blue});
}

TEST_CASE_METHOD(EglClient, "a window that is taken or gone is an error of EGL's, and not of X's") {
  open_and_use();
  CHECK(eglCreateWindowSurface(egl, config, window, nullptr) == EGL_NO_SURFACE);
  CHECK(eglGetError() == EGL_BAD_ALLOC);
  XDestroyWindow(display, window);
  CHECK_FALSE(eglSwapBuffers(egl, surface));
  CHECK(eglGetError() == EGL_BAD_NATIVE_WINDOW);
  CHECK(eglCreateWindowSurface(egl, config, window, nullptr) == EGL_NO_SURFACE);
  CHECK(eglGetError() == EGL_BAD_NATIVE_WINDOW);
  CHECK(last_x_error == 0);
}

}  // namespace
}  // namespace rc::test
