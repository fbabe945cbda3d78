// What a GLX context draws into. The pixels are ours, and the server only gets copies.
#pragma once

#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/glx/configs.h"

namespace rc::gl::glx {

class Drawable final : public Surface {
 public:
  // A window or a pixmap.
  Drawable(Display* its_display, const Config& its_config, XID x_drawable);

  // A pbuffer.
  Drawable(const Config& its_config, ivec2 pbuffer_size);

  // Takes on the window's size, if that has changed. Nothing tells us, so it costs a round trip.
  void follow_size();

  void show_front() override;
  bool is_pbuffer() const { return shown_in_ == 0; }

  const Config& config;
  Display* display = nullptr;  // the connection that last used it
  unsigned long selected_events = 0;

 private:
  XID shown_in_ = 0;
  int depth_ = 0;
};

struct Geometry {
  ivec2 size;
  int depth;
};

// Nothing if there is no such drawable, which the program's error handler hears of.
std::optional<Geometry> geometry_of(Display* display, XID x_drawable);

}  // namespace rc::gl::glx
