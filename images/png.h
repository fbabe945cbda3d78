#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "images/image.h"

namespace rc {

// Keyword (1 to 79 ASCII characters) to UTF-8 text.
using PngText = std::map<std::string, std::string>;

enum class PngChannels { rgb, rgba };

// `rgb` drops alpha, so an opaque frame's framebuffer needs no to_picture() first.
std::string encode_png(const Image& image, PngChannels channels, const PngText& text = {});

// Sixteen bits a pixel.
std::string encode_grey_png(ivec2 size, std::span<const std::uint16_t> levels, const PngText& text);

// The uncompressed text chunks, or nothing unless the file is a whole PNG with sound checksums.
std::optional<PngText> read_png_text(std::string_view bytes);

}  // namespace rc
