// What an internal format does to rows of colours.
#pragma once

#include <array>
#include <span>

#include "frame/texels.h"

namespace rc::gl {

// The others become 0, or one for alpha.
void keep_channels(std::span<Rgba8> colors, const std::array<bool, 4>& kept);
void keep_channels(std::span<dvec4> colors, const std::array<bool, 4>& kept);

// An area's texels, row after row.
void read_words(const PackedImage& image, const Rect& area, PackedSample* samples);
void write_words(const PackedSample* samples, const Rect& area, PackedImage& image);

}  // namespace rc::gl
