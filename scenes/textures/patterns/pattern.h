// Procedural textures. Their names and pixels are part of the scene format, and never change.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "images/image_decoder.h"

namespace rc {

struct Pattern {
  std::string_view name;
  DecodedImage (*draw)(ivec2 size, int face);
  ivec2 size{256, 256};  // by default
  int faces = 1;         // 6 for a cube map
};

std::span<const Pattern> patterns();

std::vector<DecodedImage> draw_pattern(const Pattern& pattern, ivec2 size);

}  // namespace rc
