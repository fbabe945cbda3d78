#include "gl_driver/framebuffers/surface.h"

#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/pixels/packing.h"

namespace rc::gl {

Surface::Surface(const SurfaceFormat& surface_format, ivec2 initial_size) : format(surface_format) {
  resize(initial_size);
}

void Surface::resize(ivec2 new_size) {
  const auto make_if = [&](bool is_wanted, const InternalFormat& kind) {
    return is_wanted ? std::make_shared<ImageStore>(kind, new_size, format.samples) : nullptr;
  };
  const InternalFormat color{GLenum(format.alpha ? GL_RGBA : GL_RGB),
                             format.srgb ? BufferFormat::srgb8_alpha8 : BufferFormat::rgba8};
  auto new_front = make_if(true, color);
  auto new_back = make_if(format.buffering == Buffering::front_and_back, color);
  auto new_depth = make_if(format.depth, {GL_DEPTH_COMPONENT, BufferFormat::depth24});
  stencil = make_if(format.stencil, {GL_STENCIL_INDEX, BufferFormat::stencil8});
  depth = std::move(new_depth);
  front = std::move(new_front);
  back = format.buffering == Buffering::shared ? front : std::move(new_back);
  accum = {};
}

void Surface::read_front(const DestinationImage& image, bool from_top) const {
  front->read_rows<Rgba8>(front->area(), [&](int y, std::span<Rgba8> row) {
    pack(row, Transfer(), image, {0, from_top ? size().y - 1 - y : y, 0});
  });
}

void bind_surfaces(Context& c, std::shared_ptr<Surface> draw, std::shared_ptr<Surface> read) {
  FramebufferState& state = c.framebuffers;
  if (!std::exchange(state.has_had_surface, true)) {
    const bool has_two = draw->format.buffering == Buffering::front_and_back;
    state.surface_read_buffer = has_two || c.api.is_es() ? GL_BACK : GL_FRONT;
    state.surface_draw_buffers = {state.surface_read_buffer};
  }
  state.draw.surface = std::move(draw);
  state.read.surface = std::move(read);
  c.changed(stale::target);
}

void release_context(Context& c) {
  if (current_context == &c) make_current(nullptr, {0, 0});
  c.framebuffers.draw.surface = c.framebuffers.read.surface = nullptr;
  c.changed(stale::target);
}

void swap_buffers(Surface& surface) {
  entry<void>([](Context& c) {
    flush(c);
    release_textures(c);
    c.changed(stale::target);
  })();
  if (surface.format.buffering == Buffering::front_and_back) {
    const raster::Buffer& back = *surface.back->buffers_to_read().of<Rgba8>();
    raster::Buffer& front = *surface.front->buffers_to_draw(surface.size()).of<Rgba8>();
    front.copy(back, surface.back->area(), {0, 0});
  }
  if (std::exchange(surface.is_front_unshown, false)) surface.frame_ends.note_drawing();
  surface.show_front();
  surface.frame_ends.end(surface, FrameEnd::swap);
}

void finish_front(Context& c, bool is_finish) {
  Surface* surface = c.framebuffers.draw.surface.get();
  if (surface == nullptr) return;
  c.changed(stale::target);  // so that the surface hears of the next draw
  if (std::exchange(surface->is_front_unshown, false)) {
    surface->frame_ends.note_drawing();
    surface->show_front();
  }
  if (is_finish) surface->frame_ends.end(*surface, FrameEnd::finish);
}

}  // namespace rc::gl
