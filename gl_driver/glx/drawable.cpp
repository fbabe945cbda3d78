#include "gl_driver/glx/drawable.h"

#include "base/large_pages.h"
#include "base/limits.h"
#include "gl_driver/api/entry.h"
#include "gl_driver/glx/errors.h"
#include "gl_driver/glx/visuals.h"

namespace rc::gl::glx {

std::optional<Geometry> geometry_of(Display* display, XID x_drawable) {
  Window root = 0;
  ivec2 corner(0);
  glm::uvec2 size(0);
  unsigned border = 0;
  unsigned depth = 0;
  if (XGetGeometry(display, x_drawable, &root, &corner.x, &corner.y, &size.x, &size.y, &border,
                   &depth) == 0) {
    return std::nullopt;
  }
  return Geometry{glm::clamp(ivec2(size), 1, limits::image_side), static_cast<int>(depth)};
}

Drawable::Drawable(Display* its_display, const Config& its_config, XID x_drawable)
    : Surface(its_config.format, ivec2(1)),
      config(its_config),
      display(its_display),
      shown_in_(x_drawable) {
  follow_size();
  check(depth_ != 0, GlxError::bad_drawable);
  check(depth_ == window_depth || depth_ == 32, BadMatch);
}

Drawable::Drawable(const Config& its_config, ivec2 pbuffer_size)
    : Surface(its_config.format, pbuffer_size), config(its_config) {}

void Drawable::follow_size() {
  if (is_pbuffer()) return;
  const std::optional<Geometry> geometry = geometry_of(display, shown_in_);
  if (!geometry) return;
  depth_ = geometry->depth;
  if (geometry->size == size()) return;
  entry<void>([](Context& c) {
    flush(c);
    c.changed(stale::all);
  })();
  resize(geometry->size);
}

void Drawable::show_front() {
  if (is_pbuffer()) return;
  const ivec2 extent = size();
  LargeVector<Rgba8> pixels(static_cast<std::size_t>(extent.x) * extent.y);
  const PixelLayout layout({GL_BGRA, GL_UNSIGNED_BYTE}, PixelStore(), {extent, 1});
  read_front({layout, &pixels[0].x}, true);
  XImage image{.width = extent.x,
               .height = extent.y,
               .format = ZPixmap,
               .data = reinterpret_cast<char*>(pixels.data()),
               .byte_order = LSBFirst,
               .bitmap_unit = 32,
               .bitmap_bit_order = LSBFirst,
               .bitmap_pad = 32,
               .depth = depth_,
               .bits_per_pixel = 32};
  XInitImage(&image);
  GC gc = XCreateGC(display, shown_in_, 0, nullptr);
  XPutImage(display, shown_in_, gc, &image, 0, 0, 0, 0, extent.x, extent.y);
  XFreeGC(display, gc);
  XSync(display, False);
}

}  // namespace rc::gl::glx
