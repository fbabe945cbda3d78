#include "gl_driver/textures/texel_formats.h"

#include <bit>
#include <cstdint>

namespace rc::gl {

void keep_channels(std::span<Rgba8> colors, const std::array<bool, 4>& kept) {
  const auto mask = std::bit_cast<std::uint32_t>(Rgba8(kept[0], kept[1], kept[2], kept[3])) * 255;
  if (mask == ~0U) return;
  const auto rest = std::bit_cast<std::uint32_t>(Rgba8(0, 0, 0, 255)) & ~mask;
  auto* words = reinterpret_cast<std::uint32_t*>(colors.data());  // whole words vectorise
  for (std::size_t i = 0; i < colors.size(); ++i) words[i] = (words[i] & mask) | rest;
}

void keep_channels(std::span<dvec4> colors, const std::array<bool, 4>& kept) {
  for (int c = 0; c < 4; ++c) {
    if (kept[c]) continue;
    for (dvec4& color : colors) color[c] = c == 3 ? 1 : 0;
  }
}

void read_words(const PackedImage& image, const Rect& area, PackedSample* samples) {
  const int words = layout_of(image.format).words();
  for (int y = 0; y < area.size.y; ++y) {
    const std::uint32_t* in = &image.words[image.first_word(area.origin.x, area.origin.y + y)];
    for (int x = 0; x < area.size.x; ++x, ++samples) {
      for (int w = 0; w < 4; ++w) (*samples)[w] = w < words ? *in++ : 0;
    }
  }
}

void write_words(const PackedSample* samples, const Rect& area, PackedImage& image) {
  const int words = layout_of(image.format).words();
  for (int y = 0; y < area.size.y; ++y) {
    std::uint32_t* out = &image.words[image.first_word(area.origin.x, area.origin.y + y)];
    for (int x = 0; x < area.size.x; ++x, ++samples) {
      for (int w = 0; w < 4 && w < words; ++w) *out++ = (*samples)[w];
    }
  }
}

}  // namespace rc::gl
