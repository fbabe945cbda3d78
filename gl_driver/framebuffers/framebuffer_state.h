// Which framebuffers a context draws into and reads from, and what it clears them to.
#pragma once

#include <memory>

#include "gl_driver/api/names.h"
#include "gl_driver/drawing/drawing.h"

namespace rc::gl {

struct FramebufferObject;
struct RenderbufferObject;
class Surface;

// In a share group.
struct FramebufferNames {
  Names<FramebufferObject> framebuffers;
  Names<RenderbufferObject> renderbuffers;
};

// For drawing, or for reading.
struct FramebufferBinding {
  std::shared_ptr<FramebufferObject> object;  // without one, the surface is used
  std::shared_ptr<Surface> surface;
  GLenum surface_buffer = GL_NONE;  // as glDrawBuffer or glReadBuffer chose it
};

// In a context.
struct FramebufferState {
  FramebufferBinding draw;
  FramebufferBinding read;
  std::shared_ptr<RenderbufferObject> renderbuffer;
  bool has_had_surface = false;

  vec4 clear_color{0};
  vec4 clear_accum{0};
  double clear_depth = 1;
  GLint clear_stencil = 0;
  float clear_index = 0;
};

// Throws GL_INVALID_FRAMEBUFFER_OPERATION. Asked for before the first draw or clear after
// Context::changed(stale::target) or a flush. It may flush.
Target draw_target(Context& c);

// The end of glFlush or glFinish. All queued work is done by then.
void finish_front(Context& c, bool is_finish);

}  // namespace rc::gl
