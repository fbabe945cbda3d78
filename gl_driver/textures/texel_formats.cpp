#include "gl_driver/textures/texel_formats.h"

#include <bit>
#include <cstdint>

namespace rc::gl {

void apply_format(std::span<Rgba8> colors, TextureFormat format) {
  if (format == TextureFormat::rgba) return;
  if (format == TextureFormat::rgb) return keep_channels(colors, {true, true, true, false});
  for (Rgba8& color : colors) color = apply_format(color, format);
}

void keep_channels(std::span<Rgba8> colors, const std::array<bool, 4>& kept) {
  const auto mask = std::bit_cast<std::uint32_t>(Rgba8(kept[0], kept[1], kept[2], kept[3])) * 255;
  if (mask == ~0U) return;
  const auto rest = std::bit_cast<std::uint32_t>(Rgba8(0, 0, 0, 255)) & ~mask;
  for (Rgba8& color : colors) {
    color = std::bit_cast<Rgba8>((std::bit_cast<std::uint32_t>(color) & mask) | rest);
  }
}

void decode_srgb(std::span<Rgba8> colors) {
  static const auto linear_levels = [] {
    std::array<std::uint8_t, 256> levels{};
    for (int i = 0; i < 256; ++i) levels[i] = to_rgba8(vec4(srgb_levels()[i])).r;
    return levels;
  }();
  for (Rgba8& color : colors) {
    for (int c = 0; c < 3; ++c) color[c] = linear_levels[color[c]];
  }
}

}  // namespace rc::gl
