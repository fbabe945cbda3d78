// A display, and the handles that belong to it (EGL 1.4, section 3.2).
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "gl_driver/egl/contexts.h"

namespace rc::gl::egl {

// The arguments of eglGetPlatformDisplay. The same ones give the same display.
struct Platform {
  EGLenum name;  // EGL_NONE for the default display, which has windows if there is an X server
  void* native = nullptr;
  std::optional<int> screen;

  bool operator==(const Platform&) const = default;
};

// Its caller lets in one thread at a time.
class Display {
 public:
  explicit Display(const Platform& its_platform) : platform(its_platform) {}

  bool is_initialized() const { return is_initialized_; }
  void initialize();
  void terminate();

  FindVisual visual_finder();

  EGLSurface create_pbuffer(EGLConfig config, const EGLint* attributes);
  EGLSurface create_native(EGLint kind, EGLConfig config, x11::Id id, const Attributes& wanted);
  void destroy_surface(EGLSurface surface);
  const std::shared_ptr<Drawable>& drawable_of(EGLSurface surface) const;

  EGLContext create_context(EGLenum client_api, EGLConfig config, EGLContext share,
                            const EGLint* attributes);
  void destroy_context(EGLContext context);
  const std::shared_ptr<OwnedContext>& context_of(EGLContext context) const;

  const Platform platform;

 private:
  x11::Connection* connection();  // null if there is none
  EGLSurface add(const std::shared_ptr<Drawable>& drawable);

  bool is_initialized_ = false;
  x11::Connection* own_connection_ = nullptr;  // never closed: a current window may outlast all
  std::map<EGLSurface, std::shared_ptr<Drawable>> drawables_;
  std::map<EGLContext, std::shared_ptr<OwnedContext>> contexts_;
};

}  // namespace rc::gl::egl
