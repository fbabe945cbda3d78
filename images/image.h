#pragma once

#include <cstddef>

#include "base/enum.h"
#include "base/large_pages.h"
#include "base/math.h"

namespace rc {

using Rgba8 = glm::u8vec4;

// The channels that mean something, by the names of GL's base formats.
RC_ENUM(TextureFormat, rgba, rgb, luminance, luminance_alpha, alpha, intensity)

// Rows run from the top, with no padding.
struct Image {
  int width = 0;
  int height = 0;
  LargeVector<Rgba8> pixels;

  Image() = default;
  explicit Image(ivec2 size, Rgba8 fill = Rgba8(0));

  // Not inline, since code that is not hot would copy and even destroy a pixel at a time.
  Image(const Image& other);
  Image(Image&&) noexcept = default;
  Image& operator=(const Image& other);
  Image& operator=(Image&& other) noexcept;
  ~Image();

  ivec2 size() const { return {width, height}; }
  Rgba8& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Rgba8& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;

  // Keeps the allocation where it can. The pixels are left unspecified.
  void resize(ivec2 new_size);
};

// Clamps to [0, 1] and rounds to the nearest level, ties to even.
Rgba8 to_rgba8(const vec4& color);

void flip_rows(Image& image);

// Each texel is the rounded mean of the area that it covers in `source`. `size` is no larger.
Image shrink(const Image& source, ivec2 size);

}  // namespace rc
