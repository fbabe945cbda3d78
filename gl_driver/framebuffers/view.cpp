#include "gl_driver/framebuffers/view.h"

#include "gl_driver/api/enums.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"

namespace rc::gl {
namespace {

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

bool is_complete(const FramebufferBinding& binding) {
  return binding.object ? binding.object->status() == GL_FRAMEBUFFER_COMPLETE : !!binding.surface;
}

FramebufferView complete_view(const FramebufferBinding& binding, GLenum buffer) {
  require(is_complete(binding), GL_INVALID_FRAMEBUFFER_OPERATION);
  return binding.object ? object_view(*binding.object, buffer)
                        : surface_view(*binding.surface, buffer);
}

}  // namespace

bool names_front(GLenum buffer) {
  return is_one_of(buffer, {GL_FRONT, GL_FRONT_LEFT, GL_LEFT, GL_FRONT_AND_BACK});
}

bool names_back(GLenum buffer) {
  return is_one_of(buffer, {GL_BACK, GL_BACK_LEFT, GL_LEFT, GL_FRONT_AND_BACK});
}

GLenum& draw_buffer_of(Context& c) {
  FramebufferBinding& binding = c.framebuffers.draw;
  return binding.object ? binding.object->draw_buffer : binding.surface_buffer;
}

GLenum& read_buffer_of(Context& c) {
  FramebufferBinding& binding = c.framebuffers.read;
  return binding.object ? binding.object->read_buffer : binding.surface_buffer;
}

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

FramebufferView described_view(const Context& c) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  if (!is_complete(binding)) return {};
  return complete_view(binding, binding.object ? binding.object->draw_buffer : GL_FRONT);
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

}  // namespace rc::gl
