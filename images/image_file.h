// What the readers of the several formats have in common. They all throw InputError.
#pragma once

#include <cstdint>
#include <string_view>

#include "images/image.h"

namespace rc {

using Rgba16 = glm::u16vec4;

// A file's first picture, with straight alpha.
struct ImageFile {
  // Refuses a size that is past the limits. The pixels are left unspecified.
  ImageFile(std::int64_t width, std::int64_t height, TextureFormat channels, bool is_deep = false);

  void set(std::size_t index, Rgba16 color) {
    if (!deep.empty()) deep[index] = color;
    for (int c = 0; c < 4; ++c) image.pixels[index][c] = (color[c] + 128) / 257;
  }

  void drop_alpha();
  void drop_unused_alpha();  // for formats that cannot say whether they have any
  void divide_by_alpha();

  // Orientations 2 to 4 of TIFF and EXIF mirror the picture, and 5 to 8 also swap its axes.
  void turn_upright(int orientation);

  Image image;
  LargeVector<Rgba16> deep;  // the same pixels, if the file has more than 8 bits
  TextureFormat format;
  bool may_have_more_pictures = false;
};

TextureFormat format_with(bool has_color, bool has_alpha);

// Takes a value from 0 to `most` to one from 0 to 65535.
inline std::uint16_t to_16_bits(std::uint64_t value, std::uint64_t most) {
  return most == 255 ? value * 257 : (value * 65535 + most / 2) / most;
}

void check_image_size(std::int64_t width, std::int64_t height);
[[noreturn]] void refuse_damaged(std::string_view format);
[[noreturn]] void refuse_kind(std::string_view reason);

}  // namespace rc
