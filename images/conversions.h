// Pixels as the narrower file formats hold them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "images/image.h"

namespace rc {

// Both take straight alpha. The second keeps it, for readers of which some ignore it.
void put_white_behind(Image& picture);
void whiten_invisible_pixels(Image& picture);

// Each depth times `scale`, rounded. Throws an InputError if one comes to more than 65535, or to
// less than 1, which would read as nothing.
std::vector<std::uint16_t> depth_levels(std::span<const float> depths, double scale);

// From -1 to 1 as 0 to 255, and black where nothing is.
Image normal_colors(ivec2 size, std::span<const vec3> normals);

// R + 256 G + 65536 B.
Image id_colors(ivec2 size, std::span<const std::uint32_t> ids);

}  // namespace rc
