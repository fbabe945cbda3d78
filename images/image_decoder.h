// PNG, JPEG, WebP, TIFF, GIF, DDS, BMP and TGA files in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "images/image.h"

namespace rc {

struct DecodedImage {
  Image image;
  TextureFormat format = TextureFormat::rgba;  // the channels that the file has
  std::vector<std::uint16_t> deep_red;         // of a 16-bit file, at full depth; otherwise empty
  bool may_have_more_pictures = false;  // a GIF, or a TIFF of several pages: this is the first
};

// Throws an InputError that starts with `name` and gives the reason and a remedy.
DecodedImage decode_image(std::string_view bytes, std::string_view name);

// Red, green, blue and alpha of each pixel at 16 bits, in an Image's order. Throws likewise.
std::vector<std::uint16_t> decode_deep_rgba(std::string_view bytes, std::string_view name);

Image load_image(const std::filesystem::path& path);

}  // namespace rc
