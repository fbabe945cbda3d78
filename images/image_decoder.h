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

// Upright, as a viewer shows it. Throws an InputError that starts with `name` and gives the reason
// and a remedy.
DecodedImage decode_image(std::string_view bytes, std::string_view name);

// Without regard to EXIF's orientation, as glTF and modelling programs take a texture.
DecodedImage decode_image_as_stored(std::string_view bytes, std::string_view name);

DecodedImage upside_down(DecodedImage picture);

// Red, green, blue and alpha of each pixel at 16 bits, in the order of decode_image().
std::vector<std::uint16_t> decode_deep_rgba(std::string_view bytes, std::string_view name);

Image load_image(const std::filesystem::path& path);

// By its extension, in any letter case.
bool is_image_file(const std::filesystem::path& path);

}  // namespace rc
