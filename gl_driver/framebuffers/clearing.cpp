// Clearing (section 4.2.3).
#include "gl_driver/api/entry.h"
#include "gl_driver/api/values.h"
#include "gl_driver/framebuffers/accumulation.h"

namespace rc::gl {
namespace {

void clear(Context& c, GLbitfield mask) {
  constexpr GLbitfield all =
      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;
  require((mask & ~all) == 0, GL_INVALID_VALUE);
  const Target& target = current_target(c);
  const FramebufferState& state = c.framebuffers;
  Clear command{.color_mask = c.color.mask,
                .stencil_mask = static_cast<std::uint8_t>(c.stencil.faces[0].write_mask)};
  if (!target.has_alpha) command.color_mask[3] = true;  // a whole clear is the cheapest
  if ((mask & GL_COLOR_BUFFER_BIT) != 0 && target.color)
    command.color = to_rgba8(state.clear_color);
  if ((mask & GL_DEPTH_BUFFER_BIT) != 0 && target.depth && c.depth.test.write) {
    command.depth = state.clear_depth;
  }
  if ((mask & GL_STENCIL_BUFFER_BIT) != 0 && target.stencil) {
    command.stencil = static_cast<std::uint8_t>(state.clear_stencil);
  }
  if (command.color || command.depth || command.stencil) submit(c, command);
  if ((mask & GL_ACCUM_BUFFER_BIT) != 0) clear_accum_buffer(c);
}

void clear_color(Context& c, GLfloat r, GLfloat g, GLfloat b, GLfloat a) {
  c.framebuffers.clear_color = saturate(vec4(r, g, b, a));
}

void clear_accum(Context& c, GLfloat r, GLfloat g, GLfloat b, GLfloat a) {
  c.framebuffers.clear_accum = glm::clamp(vec4(r, g, b, a), -1.0F, 1.0F);
}

void clear_depth(Context& c, GLdouble depth) { c.framebuffers.clear_depth = saturate(depth); }
void clear_stencil(Context& c, GLint stencil) { c.framebuffers.clear_stencil = stencil; }
void clear_index(Context& c, GLfloat index) { c.framebuffers.clear_index = index; }

}  // namespace

GL_LISTED(glClear, clear)
GL_LISTED(glClearColor, clear_color)
GL_LISTED(glClearAccum, clear_accum)
GL_LISTED(glClearDepth, clear_depth)
GL_LISTED(glClearStencil, clear_stencil)
GL_LISTED(glClearIndex, clear_index)

}  // namespace rc::gl
