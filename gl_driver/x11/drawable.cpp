#include "gl_driver/x11/drawable.h"

#include "base/large_pages.h"
#include "base/limits.h"
#include "gl_driver/api/entry.h"
#include "gl_driver/x11/xlib.h"

namespace rc::gl::x11 {
namespace {

// Programs that draw off screen often keep a window that they never show. A pixmap is not hidden.
bool is_hidden(Connection* connection, Id id) {
  XWindowAttributes attributes{.map_state = IsViewable};
  ignoring_errors(connection, [&] { XLIB(XGetWindowAttributes)(connection, id, &attributes); });
  return attributes.map_state != IsViewable;
}

}  // namespace

std::optional<Geometry> geometry_of(Connection* connection, Id id) {
  Window root = 0;
  ivec2 corner(0);
  glm::uvec2 size(0);
  unsigned border = 0;
  unsigned depth = 0;
  ignoring_errors(connection, [&] {
    const auto get_geometry = XLIB(XGetGeometry);
    get_geometry(connection, id, &root, &corner.x, &corner.y, &size.x, &size.y, &border, &depth);
  });
  if (root == 0) return std::nullopt;
  return Geometry{glm::clamp(ivec2(size), 1, limits::image_side), static_cast<int>(depth)};
}

bool Drawable::follow_size() {
  if (is_pbuffer()) return true;
  const std::optional<Geometry> geometry = geometry_of(connection, shown_in);
  if (geometry && geometry->size != size()) {
    entry<void>([](Context& c) {
      flush(c);
      c.changed(stale::all);
    })();
    resize(geometry->size);
  }
  if (run_wants_window() && !is_hidden(connection, shown_in)) announce_shown_window(shown_in);
  return geometry.has_value();
}

void Drawable::show_front() {
  if (is_pbuffer() || is_hidden(connection, shown_in)) return;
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
  XLIB(XInitImage)(&image);
  // Many programs destroy their window before they release their context.
  ignoring_errors(connection, [&] {
    GC gc = XLIB(XCreateGC)(connection, shown_in, 0, nullptr);
    XLIB(XPutImage)(connection, shown_in, gc, &image, 0, 0, 0, 0, extent.x, extent.y);
    XLIB(XFreeGC)(connection, gc);
    wait_for_server(connection);
  });
}

void follow_current_window() {
  entry<void>([](Context& c) {
    auto* drawable = dynamic_cast<Drawable*>(c.framebuffers.draw.surface.get());
    if (drawable != nullptr) drawable->follow_size();
  })();
}

void follow_and_set_viewport(GLint x, GLint y, GLsizei width, GLsizei height) {
  if (current_context != nullptr && !current_context->framebuffers.draw.object) {
    follow_current_window();
  }
  glViewport(x, y, width, height);
}

}  // namespace rc::gl::x11
