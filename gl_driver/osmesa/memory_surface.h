#pragma once

#include <cstddef>
#include <vector>

#include "gl_driver/framebuffers/surface.h"

namespace rc::gl {

// How an OSMesa program wants its picture.
struct MemoryImage {
  GLenum format;  // such as OSMESA_BGRA
  GLenum type = GL_UNSIGNED_BYTE;
  void* address = nullptr;
  GLint row_length = 0;
  bool is_y_up = true;

  static bool is_format(GLenum format);
  bool takes_type(GLenum new_type) const;
};

// Its picture is copied to the program's memory at glFlush and glFinish, and when its context
// stops being current.
class MemorySurface final : public Surface {
 public:
  MemorySurface(const SurfaceFormat& surface_format, const MemoryImage& initial_image)
      : Surface(surface_format, ivec2(1)), image(initial_image) {}

  void show_front() override;

  // Integers of the format's depth bits, always from the bottom row. They are brought up to date
  // with the picture from now on.
  void* show_depths();
  int bytes_per_depth() const { return format.depth_bits > 16 ? 4 : 2; }

  MemoryImage image;

 private:
  std::vector<std::byte> depths_;
};

}  // namespace rc::gl
