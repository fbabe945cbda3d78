#include "gl_driver/textures/texel_formats.h"

#include <bit>
#include <cstdint>

namespace rc::gl {
namespace {

// x^2.4 is x^2 times the fifth root of that, which Newton's method finds without the C library.
constexpr double srgb_to_linear(double encoded) {
  if (encoded <= 0.04045) return encoded / 12.92;
  const double x = (encoded + 0.055) / 1.055;
  double root = 1;
  for (int i = 0; i < 16; ++i) root = (4 * root + x * x / (root * root * root * root)) / 5;
  return x * x * root;
}

constexpr auto linear_levels = [] {
  std::array<std::uint8_t, 256> levels{};
  for (int i = 0; i < 256; ++i) {
    levels[i] = (static_cast<int>(srgb_to_linear(i / 255.0) * 510) + 1) / 2;
  }
  return levels;
}();

}  // namespace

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
  for (Rgba8& color : colors) {
    for (int c = 0; c < 3; ++c) color[c] = linear_levels[color[c]];
  }
}

}  // namespace rc::gl
