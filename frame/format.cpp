#include "frame/format.h"

#include <algorithm>
#include <bit>

#include "frame/pbr/color.h"

namespace rc {
namespace {

std::uint32_t nearest_up_to(double value, std::uint32_t most) {
  return value > 0 ? static_cast<std::uint32_t>(std::min<double>(value + 0.5, most)) : 0;
}

// The first level whose upper half-way point is above the value.
std::uint32_t nearest_srgb_level(double linear) {
  std::uint32_t level = 0;
  for (std::uint32_t step = 128; step > 0; step /= 2) {
    if (linear >= linear_of((static_cast<float>(level + step) - 0.5F) / 255)) level += step;
  }
  return level;
}

}  // namespace

const std::array<float, 256>& srgb_levels() {
  static const auto levels = [] {
    std::array<float, 256> table{};
    for (int i = 0; i < 256; ++i) table[i] = linear_of(i / 255.0F);
    return table;
  }();
  return levels;
}

PackedSample pack_color(BufferFormat format, const dvec4& color) {
  const FormatLayout& layout = layout_of(format);
  PackedSample words{};
  for (int c = 0; c < layout.channels; ++c) {
    std::uint32_t bits = 0;
    switch (layout.type_of(c)) {
      case ChannelType::unorm: bits = nearest_up_to(color[c] * layout.mask(), layout.mask()); break;
      case ChannelType::srgb: bits = nearest_srgb_level(color[c]); break;
      case ChannelType::floating:
        bits = std::bit_cast<std::uint32_t>(static_cast<float>(color[c]));
        break;
      case ChannelType::integer: bits = nearest_up_to(color[c], layout.mask()); break;
    }
    words[layout.word_of(c)] |= bits << layout.shift_of(c);
  }
  return words;
}

dvec4 unpack_color(BufferFormat format, const PackedSample& words) {
  const FormatLayout& layout = layout_of(format);
  dvec4 color(0, 0, 0, 1);
  for (int c = 0; c < layout.channels; ++c) {
    const std::uint32_t bits = words[layout.word_of(c)] >> layout.shift_of(c) & layout.mask();
    switch (layout.type_of(c)) {
      case ChannelType::unorm: color[c] = static_cast<double>(bits) / layout.mask(); break;
      case ChannelType::srgb: color[c] = srgb_levels()[bits]; break;
      case ChannelType::floating: color[c] = std::bit_cast<float>(bits); break;
      case ChannelType::integer: color[c] = bits; break;
    }
  }
  return color;
}

}  // namespace rc
