// A context that is current on a small pbuffer, made through the system's libEGL.
#pragma once

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include <array>
#include <cstdlib>
#include <vector>

#include "tests/support/catch.h"

namespace rc::egl_test {

using Bytes = std::vector<int>;
using Texel = std::array<GLubyte, 4>;

inline EGLDisplay open_display() {
  setenv("__EGL_VENDOR_LIBRARY_FILENAMES", RENDER_CUBE_EGL_VENDOR, 1);
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  REQUIRE(eglInitialize(display, nullptr, nullptr));
  REQUIRE(eglBindAPI(EGL_OPENGL_API));
  return display;
}

// Its coordinates count pixels.
struct Pbuffer {
  static constexpr int side = 8;

  explicit Pbuffer(EGLint samples = 0) {
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_ALPHA_SIZE, 8, EGL_STENCIL_SIZE, 8,
        EGL_SAMPLES,      samples,         EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE};
    EGLint count = 0;
    REQUIRE(eglChooseConfig(display, wanted, &config, 1, &count));
    surface = eglCreatePbufferSurface(display, config, size);
    context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    REQUIRE(eglMakeCurrent(display, surface, surface, context));
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, side, 0, side, 0, -1);
    glMatrixMode(GL_MODELVIEW);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  }
  Pbuffer(const Pbuffer&) = delete;
  ~Pbuffer() {
    CHECK(glGetError() == GL_NO_ERROR);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
  }

  EGLDisplay display = open_display();
  EGLConfig config = nullptr;
  EGLSurface surface;
  EGLContext context;
};

// `count` bytes of a row.
inline Bytes read_bytes(int x, int y, int width, GLenum format, int count) {
  std::vector<GLubyte> bytes(count);
  glReadPixels(x, y, width, 1, format, GL_UNSIGNED_BYTE, bytes.data());
  return {bytes.begin(), bytes.end()};
}

inline Bytes pixel_at(int x, int y) { return read_bytes(x, y, 1, GL_RGBA, 4); }
inline Bytes reds_in_row(int y) { return read_bytes(0, y, Pbuffer::side, GL_RED, Pbuffer::side); }

inline float depth_at(int x, int y) {
  float depth = -1;
  glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  return depth;
}

inline void clear_to(const Texel& color) {
  glClearColor(color[0] / 255.0F, color[1] / 255.0F, color[2] / 255.0F, color[3] / 255.0F);
  glClear(GL_COLOR_BUFFER_BIT);
}

inline void attach_renderbuffer(GLenum attachment, GLenum format, int side, int samples = 0) {
  GLuint name = 0;
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, side, side);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

inline void fill_column(int x) { glRecti(x, 0, x + 1, Pbuffer::side); }

}  // namespace rc::egl_test
