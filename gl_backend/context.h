// All that differs between OSMesa and EGL.
#pragma once

#include <cstdint>
#include <memory>

#include "gl_backend/api.h"
#include "images/image.h"

namespace rc::gl {

// A compatibility context with RGBA8 colour, 24 bits of depth and 8 of stencil. Its GL objects go
// with it.
class PlatformContext {
 public:
  PlatformContext() = default;
  PlatformContext(const PlatformContext&) = delete;
  PlatformContext& operator=(const PlatformContext&) = delete;
  virtual ~PlatformContext() = default;

  // Makes the context current on this thread, with a framebuffer of the image's size.
  virtual void acquire(Image& target) = 0;

  // Waits for the drawing, and brings it into the image that acquire() was given.
  virtual void read_back(Image& target) = 0;

  // Frees the context for other threads. Nothing is left pending.
  virtual void release() noexcept = 0;

  // Memory that the driver has no more use for, and frees only with the context.
  virtual std::int64_t stranded_bytes() const { return 0; }

  Api gl;
};

// Both throw a BackendError with advice.
std::unique_ptr<PlatformContext> make_osmesa_context();
std::unique_ptr<PlatformContext> make_egl_context();

class CurrentContext {
 public:
  CurrentContext(PlatformContext& context, Image& target) : context_(context) {
    context.acquire(target);
  }
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;
  ~CurrentContext() { context_.release(); }

 private:
  PlatformContext& context_;
};

}  // namespace rc::gl
