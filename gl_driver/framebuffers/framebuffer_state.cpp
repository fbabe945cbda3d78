// What glGet says of the bound framebuffers.
#include "gl_driver/framebuffers/framebuffer_state.h"

#include <algorithm>
#include <array>

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/clamping.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/framebuffers/view.h"
#include "gl_driver/state/tables.h"
#include "raster/layout.h"

namespace rc::gl {
namespace {

int bits_of(Context& c, Channel channel) {
  const FramebufferView view = described_view(c);
  if (channel == Channel::depth && view.depth && !c.framebuffers.draw.object)
    return c.framebuffers.draw.surface->format.depth_bits;
  const auto& store = channel == Channel::depth     ? view.depth
                      : channel == Channel::stencil ? view.stencil
                                                    : view.color;
  return store ? store->format.bits(channel) : 0;
}

InternalFormat described_format(const Context& c) {
  const FramebufferView view = described_view(c);
  return view.color ? view.color->format : InternalFormat();
}

bool has_colors_that(const Context& c, bool (FormatLayout::*test)() const) {
  return std::ranges::any_of(described_view(c).colors,
                             [&](const FramebufferView::DrawBuffer& color) {
                               return (layout_of(color.store->format.stored).*test)();
                             });
}

std::array<bool, 4> signed_components(const InternalFormat& format) {
  const FormatLayout& layout = layout_of(format.stored);
  const bool is_signed = layout.type == ChannelType::snorm || layout.type == ChannelType::sint ||
                         (layout.type == ChannelType::floating && layout.bits[0] >= 16);
  return is_signed ? format.kept_channels() : std::array<bool, 4>{};
}

SurfaceFormat surface_format(const Context& c) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  return binding.surface && !binding.object ? binding.surface->format : SurfaceFormat();
}

int accum_bits(const Context& c) { return surface_format(c).accum ? 16 : 0; }
int described_samples(const Context& c) { return described_view(c).samples > 1 ? max_samples : 0; }

// The rasterizer's y runs down, and a framebuffer object has the pattern's mirror image.
void get_sample_position(Context& c, GLenum name, GLuint index, GLfloat* out) {
  one_of(name, {GL_SAMPLE_POSITION});
  require(index < GLuint(described_samples(c)), GL_INVALID_VALUE,
          "the framebuffer has no such sample");
  const vec2 steps(raster::sample_x[index],
                   raster::sample_y[index] * (c.framebuffers.draw.object ? 1 : -1));
  Values(0.5F + steps / float{1 << raster::sample_step_bits}).store(out);
}

constexpr StateVariable framebuffer_variables[] = {
    GL_VARIABLE(GL_DRAW_FRAMEBUFFER_BINDING, name_of(c.framebuffers.draw.object)),
    GL_VARIABLE(GL_READ_FRAMEBUFFER_BINDING, name_of(c.framebuffers.read.object)),
    GL_VARIABLE(GL_RENDERBUFFER_BINDING, name_of(c.framebuffers.renderbuffer)),
    GL_VARIABLE(GL_COLOR_CLEAR_VALUE, Values::fractions(as_queried(c, c.framebuffers.clear_color))),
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
    GL_VARIABLE(GL_SAMPLE_BUFFERS, described_samples(c) > 0),
    GL_VARIABLE(GL_SAMPLES, described_samples(c)),
    GL_VARIABLE(GL_DOUBLEBUFFER, surface_format(c).buffering == Buffering::front_and_back),
    GL_VARIABLE(GL_STEREO, false),
    GL_VARIABLE(GL_AUX_BUFFERS, 0),
    GL_VARIABLE(GL_RGBA_MODE, true),
    GL_VARIABLE(GL_INDEX_MODE, false),
    GL_VARIABLE(GL_RGBA_FLOAT_MODE_ARB, has_colors_that(c, &FormatLayout::is_float)),
    GL_VARIABLE(GL_RGBA_INTEGER_MODE_EXT, has_colors_that(c, &FormatLayout::is_integer)),
    GL_VARIABLE(GL_RGBA_SIGNED_COMPONENTS_EXT, signed_components(described_format(c))),
    GL_VARIABLE(GL_FRAMEBUFFER_SRGB_CAPABLE_EXT,
                described_view(c).is_srgb || described_format(c).is_srgb()),
    GL_VARIABLE(GL_MAX_COLOR_ATTACHMENTS, max_color_attachments),
    GL_VARIABLE(GL_MAX_RENDERBUFFER_SIZE, limits::image_side),
    GL_VARIABLE(GL_MAX_SAMPLES, max_samples),
    GL_VARIABLE(GL_MAX_INTEGER_SAMPLES, max_samples),
};

constexpr Capability framebuffer_capabilities[] = {
    GL_CAPABILITY(GL_FRAMEBUFFER_SRGB, c.color.encodes_srgb),
};

constexpr AttributeGroup framebuffer_groups[] = {
    {GL_COLOR_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_color,
                                      &FramebufferState::clear_index>},
    {GL_DEPTH_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_depth>},
    {GL_STENCIL_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_stencil>},
    {GL_ACCUM_BUFFER_BIT, save_fields<&Context::framebuffers, &FramebufferState::clear_accum>},
};

constexpr Extensions framebuffer_extensions[] = {
    {apis::compatibility, "GL_ARB_multisample GL_EXT_framebuffer_object"},
    {apis::desktop,
     "GL_ARB_depth_buffer_float GL_ARB_draw_buffers GL_ARB_framebuffer_object "
     "GL_ARB_framebuffer_sRGB GL_ARB_invalidate_subdata GL_ATI_draw_buffers "
     "GL_EXT_framebuffer_blit "
     "GL_EXT_framebuffer_multisample GL_EXT_framebuffer_sRGB GL_EXT_packed_depth_stencil"},
    {apis::es,
     "GL_EXT_discard_framebuffer GL_OES_depth24 GL_OES_fbo_render_mipmap "
     "GL_OES_packed_depth_stencil "
     "GL_OES_rgb8_rgba8"},
    {apis::es3, "GL_EXT_color_buffer_float GL_EXT_float_blend"},
};

}  // namespace

StateTables framebuffer_tables() {
  static constexpr std::array parts{&clamping_tables, &draw_buffer_tables, &query_tables,
                                    &sync_tables};
  return {.variables = framebuffer_variables,
          .capabilities = framebuffer_capabilities,
          .groups = framebuffer_groups,
          .extensions = framebuffer_extensions,
          .parts = parts,
          .enabling_makes_stale = stale::target};
}

GL_UNLISTED(glGetMultisamplefv, get_sample_position)

}  // namespace rc::gl
