#include "gl_driver/osmesa/libgl_bridge.h"

#include <dlfcn.h>

#include <utility>

#include "base/shared_library.h"
#include "gl_driver/api/messages.h"
#include "gl_driver/egl/door.h"

namespace rc::gl {
namespace {

constinit thread_local EGLContext bridge = EGL_NO_CONTEXT;

bool is_loaded(const char* soname) {
  void* handle = dlopen(soname, RTLD_LAZY | RTLD_NOLOAD);
  return handle != nullptr && dlclose(handle) == 0;
}

const SharedLibrary& libegl() {
  static const auto& library = *new SharedLibrary("libEGL.so.1");  // for exit handlers too
  return library;
}

#define LIBEGL(function) libegl().find<decltype(&(function))>(#function)

EGLDisplay our_display() {
  return egl::get_platform_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
}

void make_bridge() {
  EGLDisplay display =
      LIBEGL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (display != our_display()) return;
  LIBEGL(eglInitialize)(display, nullptr, nullptr);
  LIBEGL(eglBindAPI)(EGL_OPENGL_API);
  EGLContext context =
      LIBEGL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
  if (context == EGL_NO_CONTEXT) return;
  // This fails if the thread has a GLX context, which serves as well.
  if (LIBEGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) {
    bridge = context;
  }
  LIBEGL(eglDestroyContext)(display, context);  // it lasts until it is released
}

}  // namespace

void connect_libgl() {
  if (!is_loaded("libGL.so.1") && !is_loaded("libOpenGL.so.0")) return;
  if (!libegl()) {
    say_once("calls through libGL reach OSMesa only if libEGL.so.1 is there");
  } else if (LIBEGL(eglGetCurrentContext)() == EGL_NO_CONTEXT) {
    make_bridge();
  }
}

void disconnect_libgl() {
  EGLContext context = std::exchange(bridge, EGL_NO_CONTEXT);
  if (context == EGL_NO_CONTEXT || context != LIBEGL(eglGetCurrentContext)()) return;
  LIBEGL(eglMakeCurrent)(our_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

#undef LIBEGL

}  // namespace rc::gl
