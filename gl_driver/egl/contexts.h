// Contexts, and which thread has which (EGL 1.4, section 3.7, and EGL_KHR_create_context).
#pragma once

#include <map>
#include <memory>
#include <thread>

#include "gl_driver/context.h"
#include "gl_driver/egl/surfaces.h"

namespace rc::gl::egl {

struct OwnedContext {
  // The client API is what eglBindAPI was given. Either pointer may be null.
  OwnedContext(EGLenum client_api, const Config* its_config, const OwnedContext* share,
               const Attributes& wanted);

  EGLint attribute(EGLint name) const;

  const Config* config;
  Context context;
};

// What is destroyed while current lasts until it is released.
struct Binding {
  std::shared_ptr<OwnedContext> context;
  std::shared_ptr<Drawable> draw;
  std::shared_ptr<Drawable> read;
};

// A thread has one, whichever display it came from. The caller lets in one thread at a time.
class Bindings {
 public:
  void bind(const Binding& binding);
  void release();

  // Null if the thread has none.
  std::shared_ptr<Drawable> current_drawable() const;

 private:
  std::map<std::thread::id, Binding> of_threads_;
};

}  // namespace rc::gl::egl
