// The images that a command draws into or reads, be they a surface's or a framebuffer object's.
#pragma once

#include <memory>
#include <type_traits>

#include "gl_driver/context.h"
#include "gl_driver/pixels/encoding.h"
#include "gl_driver/pixels/transfer.h"
#include "gl_driver/textures/image_store.h"

namespace rc::gl {

struct FramebufferView {
  std::shared_ptr<ImageStore> color;         // the draw buffer, or the read buffer
  std::shared_ptr<ImageStore> second_color;  // under GL_FRONT_AND_BACK
  std::shared_ptr<ImageStore> depth;
  std::shared_ptr<ImageStore> stencil;
  ivec2 size{0};  // which all attachments have in common
  int samples = 1;

  Rect area() const { return {{0, 0}, size}; }
  bool has(PixelKind kind) const;

  template <class Value>
  ImageStore& store() const {
    return std::is_same_v<Value, Rgba8>    ? *color
           : std::is_same_v<Value, double> ? *depth
                                           : *stencil;
  }
};

// Table 4.4. There are no right or auxiliary buffers.
bool names_front(GLenum buffer);
bool names_back(GLenum buffer);

// Where the bound framebuffers keep what glDrawBuffer and glReadBuffer chose.
GLenum& draw_buffer_of(Context& c);
GLenum& read_buffer_of(Context& c);

// These fail with GL_INVALID_FRAMEBUFFER_OPERATION.
FramebufferView draw_view(Context& c);
FramebufferView read_view(Context& c);

// Also fails if there are no such pixels, or if only a blit may read them.
FramebufferView view_to_read(Context& c, PixelKind kind);

// For queries: it has colours whatever a surface's draw buffer is, and is empty if incomplete.
FramebufferView described_view(const Context& c);

// What is inside the scissor box.
inline Rect writable_area(const Context& c, const FramebufferView& view) {
  return c.scissor.enabled ? intersection(c.scissor.box, view.area()) : view.area();
}

template <class Value>
LargeVector<Value> read_transferred(Context& c, const FramebufferView& view, const Rect& area) {
  LargeVector<Value> values = settled(c, view.store<Value>()).template read<Value>(area);
  Transfer(c.pixels).apply(values);
  return values;
}

}  // namespace rc::gl
