#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/large_pages.h"
#include "frame/frame.h"

namespace rc {

// The rasterizer's note of where it wrote the G-buffer, so that the next frame need not write the
// zeros around that again.
struct Occupancy {
  ivec2 size{0};  // of the picture
  std::vector<std::uint8_t> bits;
};

// What a frame yields. Depths, normals and ids are in the order of the colours, and empty unless a
// pass asks for them. Each is that of the last fragment at the pixel's centre to have an id, or
// else 0.
struct Framebuffer {
  Image color;                     // premultiplied
  LargeVector<float> depth;        // along the eye's axis
  LargeVector<vec3> normals;       // unit shading normals in world space; reversed on back faces
  LargeVector<std::uint32_t> ids;  // below 2^24
  Occupancy occupancy;             // whoever else writes those three must reset it

  void drop_gbuffer() {
    depth.clear();
    normals.clear();
    ids.clear();
    occupancy = {};
  }
};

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
  virtual void render(const Frame& frame, Framebuffer& framebuffer) = 0;
};

inline Image render(Backend& backend, const Frame& frame) {
  Framebuffer framebuffer;
  backend.render(frame, framebuffer);
  return std::move(framebuffer.color);
}

}  // namespace rc
