// The images that a command draws into or reads, be they a surface's or a framebuffer object's.
#pragma once

#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

#include "gl_driver/context.h"
#include "gl_driver/pixels/encoding.h"
#include "gl_driver/pixels/transfer.h"
#include "gl_driver/textures/image_store.h"

namespace rc::gl {

struct FramebufferView {
  struct DrawBuffer {
    std::shared_ptr<ImageStore> store;
    int number;  // GL_FRONT_AND_BACK gives two the same
  };

  std::shared_ptr<ImageStore> color;  // the read buffer, or the first of the draw buffers
  std::shared_ptr<ImageStore> depth;
  std::shared_ptr<ImageStore> stencil;
  ivec2 size{0};  // which all attachments have in common
  int samples = 1;
  std::vector<DrawBuffer> colors;
  bool is_srgb = false;  // whatever its colours' format says, as a surface is to desktop OpenGL

  Rect area() const { return {{0, 0}, size}; }
  bool has(PixelKind kind) const;

  template <class Value>
  ImageStore& store() const {
    return std::is_same_v<Value, double>         ? *depth
           : std::is_same_v<Value, std::uint8_t> ? *stencil
                                                 : *color;
  }
};

// Table 4.4. There are no right or auxiliary buffers.
bool names_front(GLenum buffer);
bool names_back(GLenum buffer);

// These fail with GL_INVALID_FRAMEBUFFER_OPERATION. A layered framebuffer shows its first layer.
FramebufferView draw_view(Context& c);
FramebufferView read_view(Context& c);

// Also fails if there are no such pixels, or if only a blit may read them.
FramebufferView view_to_read(Context& c, PixelKind kind);

// For queries: it has colours whatever a surface's draw buffer is, and is empty if incomplete.
FramebufferView described_view(const Context& c);

// What is inside the scissor box; or nothing, while conditional rendering says so.
Rect writable_area(const Context& c, const FramebufferView& view);

// The format in which fragments and blits see the colours: sRGB's are bytes unless that is enabled.
BufferFormat drawn_format(const Context& c, const FramebufferView& view, const ImageStore& store);

template <class Value>
LargeVector<Value> read_transferred(Context& c, const FramebufferView& view, const Rect& area) {
  LargeVector<Value> values = settled(c, view.store<Value>()).template read<Value>(area);
  Transfer(c.pixels).apply(values);
  return values;
}

}  // namespace rc::gl
