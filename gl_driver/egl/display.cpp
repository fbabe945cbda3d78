#include "gl_driver/egl/display.h"

#include "gl_driver/capture/capture.h"

namespace rc::gl::egl {

x11::Connection* Display::connection() {
  if (platform.name != EGL_PLATFORM_X11_EXT && platform.name != EGL_NONE) return nullptr;
  if (platform.native != nullptr) return static_cast<x11::Connection*>(platform.native);
  if (own_connection_ == nullptr) own_connection_ = x11::open_connection();
  return own_connection_;
}

void Display::initialize() {
  if (platform.name == EGL_PLATFORM_X11_EXT && connection() == nullptr) {
    announce_refusal("EGL's X11 platform was asked for, and there is no X server; use xvfb-run");
    throw Error{EGL_NOT_INITIALIZED};
  }
  is_initialized_ = true;
}

void Display::terminate() {
  is_initialized_ = false;
  contexts_.clear();
  drawables_.clear();
}

FindVisual Display::visual_finder() {
  return [this] {
    x11::Connection* server = connection();
    if (server == nullptr) return 0;
    const std::vector<x11::Id> visuals =
        x11::usable_visuals(server, platform.screen.value_or(x11::default_screen(server)));
    return visuals.empty() ? 0 : static_cast<EGLint>(visuals[0]);
  };
}

EGLSurface Display::add(const std::shared_ptr<Drawable>& drawable) {
  drawables_[drawable.get()] = drawable;
  return drawable.get();
}

EGLSurface Display::create_pbuffer(EGLConfig config, const EGLint* attributes) {
  return add(make_pbuffer(config_of(config), attributes_in(attributes, EGL_NONE)));
}

EGLSurface Display::create_native(EGLint kind, EGLConfig config, x11::Id id,
                                  const Attributes& wanted) {
  const auto drawable = make_native(kind, config_of(config), wanted, connection(), id);
  for (const auto& [handle, other] : drawables_) check(other->shown_in != id, EGL_BAD_ALLOC);
  return add(drawable);
}

void Display::destroy_surface(EGLSurface surface) {
  check(drawables_.erase(surface) > 0, EGL_BAD_SURFACE);
}

const std::shared_ptr<Drawable>& Display::drawable_of(EGLSurface surface) const {
  check(drawables_.contains(surface), EGL_BAD_SURFACE);
  return drawables_.at(surface);
}

EGLContext Display::create_context(EGLenum client_api, EGLConfig config, EGLContext share,
                                   const EGLint* attributes) {
  const auto owned = std::make_shared<OwnedContext>(
      client_api, config == EGL_NO_CONFIG_KHR ? nullptr : &config_of(config),
      share == EGL_NO_CONTEXT ? nullptr : context_of(share).get(),
      attributes_in(attributes, EGL_NONE));
  contexts_[owned.get()] = owned;
  return owned.get();
}

void Display::destroy_context(EGLContext context) {
  check(contexts_.erase(context) > 0, EGL_BAD_CONTEXT);
}

const std::shared_ptr<OwnedContext>& Display::context_of(EGLContext context) const {
  check(contexts_.contains(context), EGL_BAD_CONTEXT);
  return contexts_.at(context);
}

}  // namespace rc::gl::egl
