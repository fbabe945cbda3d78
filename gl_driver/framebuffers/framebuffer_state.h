// Which framebuffers a context draws into and reads from, and what it clears them to.
#pragma once

#include <array>
#include <memory>

#include "gl_driver/api/names.h"
#include "gl_driver/drawing/drawing.h"

namespace rc::gl {

struct FramebufferObject;
struct RenderbufferObject;
struct StateTables;
class Surface;

using DrawBuffers = std::array<GLenum, limits::draw_buffers>;

// In a share group.
struct FramebufferNames {
  Names<FramebufferObject> framebuffers;
  Names<RenderbufferObject> renderbuffers;
};

// For drawing, or for reading.
struct FramebufferBinding {
  std::shared_ptr<FramebufferObject> object;  // without one, the surface is used
  std::shared_ptr<Surface> surface;
};

// In a context.
struct FramebufferState {
  FramebufferBinding draw;
  FramebufferBinding read;
  std::shared_ptr<RenderbufferObject> renderbuffer;
  bool has_had_surface = false;
  DrawBuffers surface_draw_buffers{};
  GLenum surface_read_buffer = GL_NONE;

  dvec4 clear_color{0};  // which holds any integer
  vec4 clear_accum{0};
  double clear_depth = 1;
  GLint clear_stencil = 0;
  float clear_index = 0;
};

// Where the bound framebuffers keep what glDrawBuffers and glReadBuffer chose.
DrawBuffers& draw_buffers_of(Context& c);
GLenum& read_buffer_of(Context& c);

// Throws GL_INVALID_FRAMEBUFFER_OPERATION. Asked for before the first draw or clear after
// Context::changed(stale::target) or a flush. It may flush.
Target draw_target(Context& c);

// The end of glFlush or glFinish. All queued work is done by then.
void finish_front(Context& c, bool is_finish);

StateTables clamping_tables();
StateTables draw_buffer_tables();

}  // namespace rc::gl
