#pragma once

#include <string>

#include "frame/frame.h"

namespace rc {

// Keeps buffers and uploaded assets between frames. One thread at a time may use a backend, though
// not always the same one; separate backends run side by side.
class Backend {
 public:
  virtual ~Backend() = default;

  // "raster", "osmesa" or "egl".
  virtual std::string name() const = 0;

  // Whatever else decides the pixels, such as a GL driver and its version.
  virtual std::string renderer() const = 0;

  // Resizes `framebuffer` to the frame's size and fills it. Throws BackendError.
  virtual void render(const Frame& frame, Image& framebuffer) = 0;
};

inline Image render(Backend& backend, const Frame& frame) {
  Image framebuffer;
  backend.render(frame, framebuffer);
  return framebuffer;
}

}  // namespace rc
