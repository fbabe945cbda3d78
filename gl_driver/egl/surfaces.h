// Pbuffers, and X windows and pixmaps (EGL 1.4, section 3.5).
#pragma once

#include <memory>

#include "gl_driver/api/requests.h"
#include "gl_driver/egl/configs.h"
#include "gl_driver/x11/drawable.h"

namespace rc::gl::egl {

struct Drawable final : x11::Drawable {
  using x11::Drawable::Drawable;

  // The values of eglQuerySurface, but for the size of a window.
  Attributes attributes;

  EGLint attribute(EGLint name) const;
  void set_attribute(EGLint name, EGLint value);

  // A pbuffer may be, though its buffers have a pixel.
  bool is_empty() const {
    return is_pbuffer() && attribute(EGL_WIDTH) * attribute(EGL_HEIGHT) == 0;
  }
};

std::shared_ptr<Drawable> make_pbuffer(const Config& config, const Attributes& wanted);

// The kind is EGL_WINDOW_BIT or EGL_PIXMAP_BIT. The connection may be null.
std::shared_ptr<Drawable> make_native(EGLint kind, const Config& config, const Attributes& wanted,
                                      x11::Connection* connection, x11::Id id);

}  // namespace rc::gl::egl
