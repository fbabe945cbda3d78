#include "gl_driver/framebuffers/view.h"

#include <algorithm>
#include <span>
#include <utility>

#include "gl_driver/api/enums.h"
#include "gl_driver/framebuffers/framebuffer_object.h"
#include "gl_driver/framebuffers/surface.h"

namespace rc::gl {
namespace {

void add_color(FramebufferView& view, std::shared_ptr<ImageStore> store, int number) {
  if (!store) return;
  if (!view.color) view.color = store;
  view.colors.push_back({std::move(store), number});
}

// To ES, a surface's only buffer is its back buffer.
FramebufferView surface_view(const Api& api, const Surface& surface,
                             std::span<const GLenum> buffers) {
  FramebufferView view{nullptr, surface.depth, surface.stencil, surface.size(),
                       surface.format.samples};
  view.is_srgb = !api.is_es();
  const auto& back = surface.back ? surface.back : surface.front;
  for (int i = 0; i < std::ssize(buffers); ++i) {
    const bool has_front = names_front(buffers[i]);
    if (has_front) add_color(view, surface.front, i);
    if (names_back(buffers[i]) && !(has_front && back == surface.front)) add_color(view, back, i);
  }
  return view;
}

FramebufferView object_view(const FramebufferObject& object, std::span<const GLenum> buffers,
                            int layer) {
  FramebufferView view{.depth = object.points[FramebufferObject::depth].store(layer),
                       .stencil = object.points[FramebufferObject::stencil].store(layer),
                       .size = ivec2(limits::image_side)};
  for (int i = 0; i < std::ssize(buffers); ++i) {
    if (buffers[i] != GL_NONE)
      add_color(view, object.points[buffers[i] - GL_COLOR_ATTACHMENT0].store(layer), i);
  }
  for (const AttachmentPoint& point : object.points) {
    if (const auto store = point.store()) {
      view.size = glm::min(view.size, store->size);
      view.samples = store->samples;
    }
  }
  return view;
}

FramebufferView complete_view(const Context& c, const FramebufferBinding& binding,
                              std::span<const GLenum> buffers) {
  require(status_of(c, binding) == GL_FRAMEBUFFER_COMPLETE, GL_INVALID_FRAMEBUFFER_OPERATION,
          "the framebuffer is not complete");
  return binding.object ? object_view(*binding.object, buffers, 0)
                        : surface_view(c.api, *binding.surface, buffers);
}

Target target_of(Context& c, const FramebufferView& view) {
  const auto buffers = [&](const std::shared_ptr<ImageStore>& store) {
    if (!store) return ImageStore::Buffers();
    store->count_buffers(c);
    if (store->must_settle_for(view.size)) settled(c, *store);
    return store->buffers_to_draw(view.size);
  };
  Target target{.depth = buffers(view.depth).depth,
                .stencil = buffers(view.stencil).stencil,
                .size = view.size,
                .samples = view.samples,
                .is_framebuffer_object = c.framebuffers.draw.object != nullptr};
  for (const auto& [store, number] : view.colors) {
    // Reading makes up for whatever lands in the other channels that a format lacks.
    target.colors.push_back({.buffer = buffers(store).color,
                             .format = drawn_format(c, view, *store),
                             .draw_buffer = number,
                             .has_alpha = store->format.kept_channels()[3]});
  }
  return target;
}

}  // namespace

bool names_front(GLenum buffer) {
  return is_one_of(buffer, {GL_FRONT, GL_FRONT_LEFT, GL_LEFT, GL_FRONT_AND_BACK});
}

bool names_back(GLenum buffer) {
  return is_one_of(buffer, {GL_BACK, GL_BACK_LEFT, GL_LEFT, GL_FRONT_AND_BACK});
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
  FramebufferView view = complete_view(c, binding, draw_buffers_of(c));
  for (const FramebufferView::DrawBuffer& color : view.colors) {
    if (binding.surface && color.store == binding.surface->front)
      binding.surface->is_front_unshown = true;
  }
  return view;
}

FramebufferView read_view(Context& c) {
  return complete_view(c, c.framebuffers.read, {&read_buffer_of(c), 1});
}

FramebufferView view_to_read(Context& c, PixelKind kind) {
  FramebufferView view = read_view(c);
  require(view.has(kind), GL_INVALID_OPERATION, "the read framebuffer has no such pixels");
  require(view.samples == 1 || !c.framebuffers.read.object, GL_INVALID_OPERATION,
          "a multisample framebuffer must be resolved by a blit first");
  return view;
}

FramebufferView described_view(const Context& c) {
  const FramebufferBinding& binding = c.framebuffers.draw;
  if (status_of(c, binding) != GL_FRAMEBUFFER_COMPLETE) return {};
  return binding.object ? object_view(*binding.object, binding.object->draw_buffers, 0)
                        : surface_view(c.api, *binding.surface, DrawBuffers{GL_FRONT});
}

Rect writable_area(const Context& c, const FramebufferView& view) {
  if (!is_rendering_allowed(c)) return {};
  return c.scissor.enabled ? intersection(c.scissor.box, view.area()) : view.area();
}

BufferFormat drawn_format(const Context& c, const FramebufferView& view, const ImageStore& store) {
  if (!store.format.has_bytes()) return store.format.stored;
  const bool converts =
      (view.is_srgb || store.format.is_srgb()) && (c.color.encodes_srgb || c.api.is_es());
  return converts ? BufferFormat::srgb8_alpha8 : BufferFormat::rgba8;
}

Target draw_target(Context& c) {
  Target target = target_of(c, draw_view(c));
  const FramebufferObject* object = c.framebuffers.draw.object.get();
  if (object == nullptr) return target;
  int count = 0;
  for (const AttachmentPoint& point : object->points) {
    if (point.is_layered) count = std::max(count, point.layer_count());
  }
  if (count == 0) return target;
  std::vector<Target> layers{target};
  for (int layer = 1; layer < count; ++layer) {
    layers.push_back(target_of(c, object_view(*object, object->draw_buffers, layer)));
  }
  target.layers = std::make_shared<const std::vector<Target>>(std::move(layers));
  return target;
}

}  // namespace rc::gl
