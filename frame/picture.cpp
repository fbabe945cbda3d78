#include "frame/picture.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace rc {

bool is_blank(const Image& picture, const Frame& frame) {
  const auto bits = [](Rgba8 color) { return std::bit_cast<std::uint32_t>(color); };
  const std::uint32_t background =
      bits(to_picture(Image({1, 1}, frame.clear_color()), frame).at(0, 0));
  const std::uint32_t visible = bits(Rgba8(255, 255, 255, frame.is_opaque() ? 0 : 255));
  const auto is_background = [&](Rgba8 pixel) {
    return ((bits(pixel) ^ background) & visible) == 0;
  };
  // Most pictures have something in the middle row, so the search ends at once.
  const auto middle = picture.pixels.begin() + std::ptrdiff_t{picture.height / 2} * picture.width;
  return std::all_of(middle, picture.pixels.end(), is_background) &&
         std::all_of(picture.pixels.begin(), middle, is_background);
}

std::string encode_picture(const Image& picture, const Frame& frame, const PngText& text) {
  return encode_png(picture, frame.is_opaque() ? PngChannels::rgb : PngChannels::rgba, text);
}

}  // namespace rc
