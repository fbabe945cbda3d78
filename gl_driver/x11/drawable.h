// What a GLX or EGL context draws into. The pixels are ours, and the server only gets copies.
#pragma once

#include <optional>

#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/x11/server.h"

namespace rc::gl::x11 {

struct Geometry {
  ivec2 size;
  int depth;

  bool takes_our_pixels() const { return depth == window_depth || depth == 32; }
};

// Nothing if there is no such window or pixmap.
std::optional<Geometry> geometry_of(Connection* connection, Id id);

class Drawable : public Surface {
 public:
  // With an id of 0 it is a pbuffer, which needs no connection.
  Drawable(const SurfaceFormat& surface_format, const Geometry& geometry,
           Connection* its_connection = nullptr, Id id = 0)
      : Surface(surface_format, geometry.size),
        connection(its_connection),
        shown_in(id),
        depth_(geometry.depth) {
    frame_ends.x_window = id;
  }

  // Takes on the window's size, if that has changed. Nothing tells us, so it costs a round trip.
  // False if the window is gone.
  bool follow_size();

  void show_front() override;
  bool is_pbuffer() const { return shown_in == 0; }

  Connection* connection;  // the one that last used it
  const Id shown_in;

 private:
  int depth_;
};

// For the window that the thread's context is bound to, if it has one.
void follow_current_window();

// In place of glViewport, which is how a program answers a resize before it draws again.
void follow_and_set_viewport(GLint x, GLint y, GLsizei width, GLsizei height);

}  // namespace rc::gl::x11
