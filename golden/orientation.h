// EXIF's orientation, by which a viewer turns a picture before it shows it. Textures ignore it.
#pragma once

#include <string_view>

#include "base/math.h"

namespace rc {

// What shows the stored pixels upright: first the mirroring, then the swap.
struct Orientation {
  bool mirrors_x = false;
  bool mirrors_y = false;
  bool swaps_axes = false;

  bool operator==(const Orientation&) const = default;

  ivec2 shown_size(ivec2 stored) const { return swaps_axes ? ivec2(stored.y, stored.x) : stored; }

  // Both have rows from the top, of `channels` elements a pixel.
  template <int channels, class Pixels>
  Pixels upright(Pixels stored, ivec2 size) const {
    if (*this == Orientation()) return stored;
    Pixels shown(stored.size());
    const std::size_t width = shown_size(size).x;
    auto source = stored.begin();
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const ivec2 mirrored(mirrors_x ? size.x - 1 - x : x, mirrors_y ? size.y - 1 - y : y);
        const ivec2 to = swaps_axes ? ivec2(mirrored.y, mirrored.x) : mirrored;
        for (int c = 0; c < channels; ++c) shown[channels * (to.y * width + to.x) + c] = *source++;
      }
    }
    return shown;
  }
};

// Of a JPEG, PNG or WebP file. As in a viewer, EXIF that is missing or makes no sense turns
// nothing.
Orientation read_orientation(std::string_view file);

}  // namespace rc
