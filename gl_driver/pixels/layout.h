// Where the pixels of an image lie in a program's memory (OpenGL 1.5, section 3.6.4).
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "gl_driver/pixels/encoding.h"
#include "gl_driver/pixels/pixel_state.h"

namespace rc::gl {

using glm::ivec3;

struct PixelLayout {
  // Only an image of three `dimensions` heeds the image height and the images to skip.
  PixelLayout(const PixelEncoding& pixel_encoding, const PixelStore& store, ivec3 image_size,
              int dimensions = 2);

  bool empty() const { return size.x == 0 || size.y == 0 || size.z == 0; }

  // The bit, counted from the image's address, at which a group starts.
  std::int64_t bit_of(ivec3 at) const {
    return first_bit + std::int64_t{at.x} * encoding.group_bits() +
           8 * (at.y * row_bytes + at.z * image_bytes);
  }

  // From the image's address to the end of its last group.
  std::size_t extent() const;

  PixelEncoding encoding;
  ivec3 size;
  bool swap_bytes;
  bool lsb_first;
  std::int64_t first_bit = 0;
  std::int64_t row_bytes = 0;
  std::int64_t image_bytes = 0;
};

// Pixels that a program hands in.
struct SourceImage {
  PixelLayout layout;
  const std::uint8_t* bytes = nullptr;  // null where a command lets the image be left out
  std::shared_ptr<const void> owner;

  explicit operator bool() const { return bytes != nullptr && !layout.empty(); }

  // A copy that outlives the program's memory, for a display list.
  SourceImage kept() const;
};

// Memory for pixels that a program asks for.
struct DestinationImage {
  PixelLayout layout;
  std::uint8_t* bytes = nullptr;

  explicit operator bool() const { return bytes != nullptr && !layout.empty(); }
};

}  // namespace rc::gl
