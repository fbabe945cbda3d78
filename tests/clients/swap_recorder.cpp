// Preloaded into a program, this makes it repeat itself: its time of day moves only at a swap, and
// its process id, which seeds many a generator, is fixed. On Mesa it also does what `run --capture`
// does on our driver: it saves frame RECORDED_FRAME as recorded.png, and ends the program.
#include <EGL/egl.h>
#include <GL/glx.h>
#include <dlfcn.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/files.h"
#include "images/png.h"

namespace {

int frame = 0;

void end_frame(rc::ivec2 size) {
  const char* chosen = std::getenv("RECORDED_FRAME");
  if (++frame, chosen == nullptr || frame <= std::atoi(chosen)) return;
  rc::Image picture(size);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  rc::flip_rows(picture);
  rc::write_file("recorded.png", rc::encode_png(picture, rc::PngChannels::rgb));
  std::puts(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  std::fflush(stdout);
  std::_Exit(0);
}

}  // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))
#define EXPORTED extern "C" [[gnu::visibility("default")]]

EXPORTED void glXSwapBuffers(Display* dpy, GLXDrawable drawable) {
  glm::uvec2 size(0);
  glXQueryDrawable(dpy, drawable, GLX_WIDTH, &size.x);
  glXQueryDrawable(dpy, drawable, GLX_HEIGHT, &size.y);
  end_frame(size);
  REAL(glXSwapBuffers)(dpy, drawable);
}

EXPORTED EGLBoolean eglSwapBuffers(EGLDisplay dpy, EGLSurface surface) {
  rc::ivec2 size(0);
  eglQuerySurface(dpy, surface, EGL_WIDTH, &size.x);
  eglQuerySurface(dpy, surface, EGL_HEIGHT, &size.y);
  end_frame(size);
  return REAL(eglSwapBuffers)(dpy, surface);
}

EXPORTED int gettimeofday(timeval* tv, void* /*tz*/) noexcept {
  *tv = {1'000'000'000 + frame / 10, frame % 10 * 100'000L};
  return 0;
}

EXPORTED pid_t getpid() noexcept { return 1234; }
