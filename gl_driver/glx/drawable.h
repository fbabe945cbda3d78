#pragma once

#include "gl_driver/glx/configs.h"
#include "gl_driver/glx/errors.h"
#include "gl_driver/x11/drawable.h"

namespace rc::gl::glx {

inline x11::Geometry existing_geometry(Display* display, XID id) {
  const std::optional<x11::Geometry> geometry = x11::geometry_of(display, id);
  check(geometry.has_value(), GlxError::bad_drawable);
  return *geometry;
}

struct Drawable final : x11::Drawable {
  // A window or a pixmap.
  Drawable(const Config& its_config, Display* display, XID id)
      : x11::Drawable(its_config.format, usable(existing_geometry(display, id)), display, id),
        config(its_config) {}

  // A pbuffer.
  Drawable(const Config& its_config, ivec2 pbuffer_size)
      : x11::Drawable(its_config.format, {pbuffer_size}), config(its_config) {}

  const Config& config;
  unsigned long selected_events = 0;

 private:
  static x11::Geometry usable(const x11::Geometry& geometry) {
    check(geometry.takes_our_pixels(), BadMatch);
    return geometry;
  }
};

}  // namespace rc::gl::glx
