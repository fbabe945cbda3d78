// Preloaded into a program that runs on Mesa, this does what `run --capture` does on our driver:
// it saves frame RECORDED_FRAME as recorded.png, and ends the program.
#include <GL/glx.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

#include "base/files.h"
#include "images/png.h"

extern "C" [[gnu::visibility("default")]] void glXSwapBuffers(Display* dpy, GLXDrawable drawable) {
  static int frame = 0;
  const char* chosen = std::getenv("RECORDED_FRAME");
  if (chosen == nullptr || frame++ < std::atoi(chosen)) {
    reinterpret_cast<decltype(&glXSwapBuffers)>(dlsym(RTLD_NEXT, "glXSwapBuffers"))(dpy, drawable);
    return;
  }
  glm::uvec2 size(0);
  glXQueryDrawable(dpy, drawable, GLX_WIDTH, &size.x);
  glXQueryDrawable(dpy, drawable, GLX_HEIGHT, &size.y);
  rc::Image picture{rc::ivec2(size)};
  glReadPixels(0, 0, picture.width, picture.height, GL_RGBA, GL_UNSIGNED_BYTE,
               picture.pixels.data());
  rc::flip_rows(picture);
  rc::write_file("recorded.png", rc::encode_png(picture, rc::PngChannels::rgb));
  std::puts(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  std::fflush(stdout);
  std::_Exit(0);
}
