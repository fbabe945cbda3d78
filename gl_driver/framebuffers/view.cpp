// Choosing the buffers to draw into and to read (sections 4.2.1 and 4.3.2), and their queries.
#include "gl_driver/framebuffers/view.h"

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

// Table 4.4. There are no right or auxiliary buffers.
bool names_front(GLenum buffer) {
  return is_one_of(buffer, {GL_FRONT, GL_FRONT_LEFT, GL_LEFT, GL_FRONT_AND_BACK});
}
bool names_back(GLenum buffer) {
  return is_one_of(buffer, {GL_BACK, GL_BACK_LEFT, GL_LEFT, GL_FRONT_AND_BACK});
}

FramebufferView surface_view(const Surface& surface, GLenum buffer) {
  FramebufferView view{nullptr,         nullptr,        surface.depth,
                       surface.stencil, surface.size(), surface.format.samples};
  if (names_front(buffer)) view.color = surface.front;
  if (names_back(buffer) && surface.back != view.color) {
    (view.color ? view.second_color : view.color) = surface.back;
  }
  return view;
}

FramebufferView object_view(const FramebufferObject& object, GLenum buffer) {
  FramebufferView view{.depth = object.points[FramebufferObject::depth].store(),
                       .stencil = object.points[FramebufferObject::stencil].store(),
                       .size = ivec2(limits::image_side)};
  if (buffer != GL_NONE) view.color = object.points[buffer - GL_COLOR_ATTACHMENT0].store();
  for (const AttachmentPoint& point : object.points) {
    if (const auto store = point.store()) {
      view.size = glm::min(view.size, store->size);
      view.samples = store->samples;
    }
  }
  return view;
}

GLenum& draw_buffer_of(Context& c) {
  FramebufferBinding& binding = c.framebuffers.draw;
  return binding.object ? binding.object->draw_buffer : binding.surface_buffer;
}

GLenum& read_buffer_of(Context& c) {
  FramebufferBinding& binding = c.framebuffers.read;
  return binding.object ? binding.object->read_buffer : binding.surface_buffer;
}

bool is_complete(const FramebufferBinding& binding) {
  return binding.object ? binding.object->status() == GL_FRAMEBUFFER_COMPLETE : !!binding.surface;
}

FramebufferView complete_view(const FramebufferBinding& binding, GLenum buffer) {
  require(is_complete(binding), GL_INVALID_FRAMEBUFFER_OPERATION);
  return binding.object ? object_view(*binding.object, buffer)
                        : surface_view(*binding.surface, buffer);
}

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

// Queries are answered whatever the draw buffer is, and with zeros for an incomplete framebuffer.
FramebufferView described_view(Context& c) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  if (!is_complete(binding)) return {};
  return complete_view(binding, binding.object ? binding.object->draw_buffer : GL_FRONT);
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

bool FramebufferView::has(PixelKind kind) const {
  switch (kind) {
    case PixelKind::color: return color != nullptr;
    case PixelKind::depth: return depth != nullptr;
    case PixelKind::stencil: return stencil != nullptr;
    case PixelKind::depth_stencil: return depth && stencil;
    case PixelKind::color_index: break;
  }
  return false;
}

FramebufferView draw_view(Context& c) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  FramebufferView view = complete_view(binding, draw_buffer_of(c));
  if (binding.surface && view.color == binding.surface->front) {
    binding.surface->is_front_unshown = true;
  }
  return view;
}

FramebufferView read_view(Context& c) {
  return complete_view(c.framebuffers.read, read_buffer_of(c));
}

FramebufferView view_to_read(Context& c, PixelKind kind) {
  FramebufferView view = read_view(c);
  require(view.has(kind) && (view.samples == 1 || !c.framebuffers.read.object),
          GL_INVALID_OPERATION);
  return view;
}

Target draw_target(Context& c) {
  const FramebufferView view = draw_view(c);
  const auto buffers = [&](const std::shared_ptr<ImageStore>& store) {
    if (!store) return ImageStore::Buffers();
    store->count_buffers(c);
    if (store->must_settle_for(view.size)) settled(c, *store);
    return store->buffers_to_draw(view.size);
  };
  Target target{.color = buffers(view.color).color,
                .depth = buffers(view.depth).depth,
                .stencil = buffers(view.stencil).stencil,
                .size = view.size,
                .samples = view.samples,
                .second_color = buffers(view.second_color).color,
                .is_framebuffer_object = c.framebuffers.draw.object != nullptr};
  // Reading makes up for whatever lands in the other channels that a format lacks.
  if (view.color) target.has_alpha = view.color->format.kept_channels()[3];
  return target;
}

StateTables framebuffer_tables() { return {framebuffer_variables, {}, framebuffer_groups}; }

GL_LISTED(glDrawBuffer, draw_buffer)
GL_LISTED(glReadBuffer, read_buffer)

}  // namespace rc::gl
