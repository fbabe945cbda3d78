// What an internal format does to rows of colours.
#pragma once

#include <array>
#include <span>

#include "frame/texels.h"

namespace rc::gl {

using rc::apply_format;
void apply_format(std::span<Rgba8> colors, TextureFormat format);

// The others become 0, or 255 for alpha.
void keep_channels(std::span<Rgba8> colors, const std::array<bool, 4>& kept);

// Alpha is linear already.
void decode_srgb(std::span<Rgba8> colors);

}  // namespace rc::gl
