// The one display, with its contexts and pbuffers (EGL 1.4, sections 3.2 and 3.5 to 3.9).
#pragma once

#include <map>
#include <memory>
#include <thread>

#include "gl_driver/context.h"
#include "gl_driver/egl/configs.h"

namespace rc::gl::egl {

// Its caller lets in one thread at a time. What is destroyed while current lasts until released.
class Display {
 public:
  bool is_initialized() const { return is_initialized_; }
  void initialize() { is_initialized_ = true; }
  void terminate();

  EGLSurface create_pbuffer(EGLConfig config, const EGLint* attributes);
  void destroy_surface(EGLSurface surface);
  EGLint query_surface(EGLSurface surface, EGLint name) const;
  std::shared_ptr<Surface> surface_to_swap(EGLSurface surface) const;

  EGLContext create_context(EGLConfig config, EGLContext share, const EGLint* attributes);
  void destroy_context(EGLContext context);
  EGLint query_context(EGLContext context, EGLint name) const;

  void make_current(EGLSurface draw, EGLSurface read, EGLContext context);
  void release_thread();

 private:
  struct Pbuffer {
    const Config& config;
    ivec2 size;  // which may be 0
    std::shared_ptr<Surface> surface;
  };
  struct OwnedContext {
    const Config* config;  // null under EGL_KHR_no_config_context
    std::unique_ptr<Context> context;
  };
  struct Binding {
    std::shared_ptr<OwnedContext> context;
    std::shared_ptr<Pbuffer> draw;
    std::shared_ptr<Pbuffer> read;
  };

  const std::shared_ptr<Pbuffer>& pbuffer_of(EGLSurface handle) const;
  const std::shared_ptr<OwnedContext>& context_of(EGLContext handle) const;

  bool is_initialized_ = false;
  std::map<EGLSurface, std::shared_ptr<Pbuffer>> pbuffers_;
  std::map<EGLContext, std::shared_ptr<OwnedContext>> contexts_;
  std::map<std::thread::id, Binding> bindings_;
};

}  // namespace rc::gl::egl
