// glDrawBuffer and glReadBuffer (sections 4.2.1 and 4.3.2), and the queries of FramebufferState.
#include "gl_driver/framebuffers/framebuffer_state.h"

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

bool has_buffer(const FramebufferBinding& binding, GLenum buffer) {
  if (buffer == GL_NONE) return true;
  if (binding.object) return buffer - GL_COLOR_ATTACHMENT0 < max_color_attachments;
  return names_front(buffer) || (names_back(buffer) && binding.surface && binding.surface->back);
}

GLenum checked_buffer(const FramebufferBinding& binding, GLenum buffer) {
  require(buffer == GL_NONE || (buffer >= GL_FRONT_LEFT && buffer <= GL_AUX3) ||
              buffer - GL_COLOR_ATTACHMENT0 < 32,
          GL_INVALID_ENUM);
  require(has_buffer(binding, buffer), GL_INVALID_OPERATION);
  return buffer;
}

void draw_buffer(Context& c, GLenum buffer) {
  draw_buffer_of(c) = checked_buffer(c.framebuffers.draw, buffer);
  c.changed(stale::target | stale::textures);
}

void read_buffer(Context& c, GLenum buffer) {
  read_buffer_of(c) = checked_buffer(c.framebuffers.read, buffer);
}

int bits_of(Context& c, Channel channel) {
  const FramebufferView view = described_view(c);
  const auto& store = channel == Channel::depth     ? view.depth
                      : channel == Channel::stencil ? view.stencil
                                                    : view.color;
  return store ? store->format.bits(channel) : 0;
}

SurfaceFormat surface_format(const Context& c) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  return binding.surface && !binding.object ? binding.surface->format : SurfaceFormat();
}

int accum_bits(const Context& c) { return surface_format(c).accum ? 16 : 0; }

constexpr StateVariable framebuffer_variables[] = {
    GL_VARIABLE(GL_DRAW_BUFFER, draw_buffer_of(c)),
    GL_VARIABLE(GL_READ_BUFFER, read_buffer_of(c)),
    GL_VARIABLE(GL_DRAW_FRAMEBUFFER_BINDING, name_of(c.framebuffers.draw.object)),
    GL_VARIABLE(GL_READ_FRAMEBUFFER_BINDING, name_of(c.framebuffers.read.object)),
    GL_VARIABLE(GL_RENDERBUFFER_BINDING, name_of(c.framebuffers.renderbuffer)),
    GL_VARIABLE(GL_COLOR_CLEAR_VALUE, Values::fractions(c.framebuffers.clear_color)),
    GL_VARIABLE(GL_ACCUM_CLEAR_VALUE, Values::fractions(c.framebuffers.clear_accum)),
    GL_VARIABLE(GL_DEPTH_CLEAR_VALUE, Values::fractions(c.framebuffers.clear_depth)),
    GL_VARIABLE(GL_STENCIL_CLEAR_VALUE, c.framebuffers.clear_stencil),
    GL_VARIABLE(GL_INDEX_CLEAR_VALUE, c.framebuffers.clear_index),
    GL_VARIABLE(GL_RED_BITS, bits_of(c, Channel::red)),
    GL_VARIABLE(GL_GREEN_BITS, bits_of(c, Channel::green)),
    GL_VARIABLE(GL_BLUE_BITS, bits_of(c, Channel::blue)),
    GL_VARIABLE(GL_ALPHA_BITS, bits_of(c, Channel::alpha)),
    GL_VARIABLE(GL_DEPTH_BITS, bits_of(c, Channel::depth)),
    GL_VARIABLE(GL_STENCIL_BITS, bits_of(c, Channel::stencil)),
    GL_VARIABLE(GL_INDEX_BITS, 0),
    GL_VARIABLE(GL_ACCUM_RED_BITS, accum_bits(c)),
    GL_VARIABLE(GL_ACCUM_GREEN_BITS, accum_bits(c)),
    GL_VARIABLE(GL_ACCUM_BLUE_BITS, accum_bits(c)),
    GL_VARIABLE(GL_ACCUM_ALPHA_BITS, accum_bits(c)),
    GL_VARIABLE(GL_SAMPLE_BUFFERS, described_view(c).samples > 1),
    GL_VARIABLE(GL_SAMPLES, described_view(c).samples > 1 ? max_samples : 0),
    GL_VARIABLE(GL_DOUBLEBUFFER, surface_format(c).buffering == Buffering::front_and_back),
    GL_VARIABLE(GL_STEREO, false),
    GL_VARIABLE(GL_AUX_BUFFERS, 0),
    GL_VARIABLE(GL_RGBA_MODE, true),
    GL_VARIABLE(GL_INDEX_MODE, false),
    GL_VARIABLE(GL_MAX_COLOR_ATTACHMENTS, max_color_attachments),
    GL_VARIABLE(GL_MAX_RENDERBUFFER_SIZE, limits::image_side),
    GL_VARIABLE(GL_MAX_SAMPLES, max_samples),
};

// Another framebuffer may be bound by then, which has no such buffer.
template <auto binding, auto buffer_of>
AttributeGroup::Restore save_buffer(Context& c) {
  return [saved = buffer_of(c)](Context& later) {
    if (has_buffer(later.framebuffers.*binding, saved)) buffer_of(later) = saved;
  };
}

constexpr AttributeGroup framebuffer_groups[] = {
    {GL_COLOR_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_color,
                                      &FramebufferState::clear_index>},
    {GL_DEPTH_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_depth>},
    {GL_STENCIL_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_stencil>},
    {GL_ACCUM_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_accum>},
    {GL_COLOR_BUFFER_BIT, save_buffer<&FramebufferState::draw, draw_buffer_of>},
    {GL_PIXEL_MODE_BIT, save_buffer<&FramebufferState::read, read_buffer_of>},
};

}  // namespace

StateTables framebuffer_tables() { return {framebuffer_variables, {}, framebuffer_groups}; }

GL_LISTED(glDrawBuffer, draw_buffer)
GL_LISTED(glReadBuffer, read_buffer)

}  // namespace rc::gl
