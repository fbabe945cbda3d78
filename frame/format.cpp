#include "frame/format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "frame/pbr/color.h"

namespace rc {
namespace {

constexpr int small_bias = 15;  // of a five-bit exponent
constexpr int shared_mantissa_bits = 9;

// Halves go away from zero, and NaN is 0.
std::uint32_t nearest_between(double value, double least, double most) {
  if (std::isnan(value)) return 0;
  const double held = std::clamp(value, least, most);
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(held + (held < 0 ? -0.5 : 0.5)));
}

// The first level whose upper half-way point is above the value.
std::uint32_t nearest_srgb_level(double linear) {
  static const auto half_ways = [] {
    std::array<float, 255> table{};
    for (int i = 0; i < 255; ++i) table[i] = linear_of((static_cast<float>(i) + 0.5F) / 255);
    return table;
  }();
  return linear > 0 ? std::ranges::upper_bound(half_ways, linear) - half_ways.begin() : 0;
}

std::uint32_t pack_channel(const FormatLayout& layout, int channel, double value) {
  const double most = layout.mask_of(channel);
  const double most_signed = layout.mask_of(channel) >> 1;
  switch (layout.type_of(channel)) {
    case ChannelType::unorm: return nearest_between(value * most, 0, most);
    case ChannelType::snorm: return nearest_between(value * most_signed, -most_signed, most_signed);
    case ChannelType::srgb: return nearest_srgb_level(value);
    case ChannelType::uint: return nearest_between(value, 0, most);
    case ChannelType::sint: return nearest_between(value, -most_signed - 1, most_signed);
    case ChannelType::floating:
    case ChannelType::shared_exponent: break;
  }
  const auto single = static_cast<float>(value);
  if (layout.bits[channel] < 32) return to_small_float(single, layout.bits[channel]);
  return std::isnan(single) ? canonical_nan : std::bit_cast<std::uint32_t>(single);
}

double unpack_channel(const FormatLayout& layout, int channel, std::uint32_t word) {
  const int bits = layout.bits[channel];
  const std::uint32_t mask = layout.mask_of(channel);
  const std::uint32_t code = word >> layout.shift_of(channel) & mask;
  const double signed_code = static_cast<std::int32_t>(code << (32 - bits)) >> (32 - bits);
  switch (layout.type_of(channel)) {
    case ChannelType::unorm: return static_cast<double>(code) / mask;
    case ChannelType::snorm: return std::max(signed_code / (mask >> 1), -1.0);
    case ChannelType::srgb: return srgb_levels()[code];
    case ChannelType::uint: return code;
    case ChannelType::sint: return signed_code;
    case ChannelType::shared_exponent:
      return std::ldexp(code, static_cast<int>(word >> 3 * bits) - small_bias - bits);
    case ChannelType::floating: break;
  }
  return bits < 32 ? from_small_float(code, bits) : std::bit_cast<float>(code);
}

// OpenGL 3.3, section 3.8.3.
std::uint32_t pack_shared_exponent(dvec3 color) {
  constexpr int bits = shared_mantissa_bits;
  for (int c = 0; c < 3; ++c) color[c] = color[c] > 0 ? std::min(color[c], 0x1.FFp15) : 0;
  const double largest = std::max({color.r, color.g, color.b});
  int exponent = std::ilogb(std::max(largest, 0x1p-16)) + 1 + small_bias;
  const auto mantissa = [&](double value) {
    return static_cast<std::uint32_t>(
        std::floor(std::ldexp(value, small_bias + bits - exponent) + 0.5));
  };
  if (mantissa(largest) == 1U << bits) ++exponent;
  return mantissa(color.r) | mantissa(color.g) << bits | mantissa(color.b) << 2 * bits |
         static_cast<std::uint32_t>(exponent) << 3 * bits;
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

// Ties go to even. A half overflows to infinity, and the others to their largest number.
std::uint32_t to_small_float(float value, int bits) {
  const int mantissa_bits = mantissa_bits_of(bits);
  const std::uint32_t infinity = 0x1FU << mantissa_bits;
  if (std::isnan(value)) return infinity | 1U << (mantissa_bits - 1);
  if (bits < 16 && value <= 0) return 0;
  const std::uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isinf(value)) return sign | infinity;
  // The sum has the small float's step for its last bit, and so counts the steps in its mantissa.
  // Their count includes the leading 1, which carries into the exponent.
  const std::uint32_t exponent =
      std::bit_cast<std::uint32_t>(std::clamp(std::abs(value), 0x1p-14F, 0x1p16F)) >> 23;
  const std::uint32_t aligner = (exponent + 23 - mantissa_bits) << 23;
  const std::uint32_t steps =
      std::bit_cast<std::uint32_t>(std::abs(value) + std::bit_cast<float>(aligner)) - aligner;
  const std::uint32_t code = ((exponent - (127 - small_bias + 1)) << mantissa_bits) + steps;
  return sign | std::min(code, bits < 16 ? infinity - 1 : infinity);
}

float from_small_float(std::uint32_t code, int bits) {
  constexpr std::uint32_t infinity = 0x1F << 23;
  const std::uint32_t aligned = (code & 0x7FFF) << (23 - mantissa_bits_of(bits));
  if (aligned > infinity) return std::bit_cast<float>(canonical_nan);
  const float size = aligned == infinity ? std::numeric_limits<float>::infinity()
                                         : std::bit_cast<float>(aligned) * 0x1p112F;  // 127 - 15
  return (code & 0x8000) != 0 ? -size : size;
}

PackedSample pack_color(BufferFormat format, const dvec4& color) {
  const FormatLayout& layout = layout_of(format);
  if (layout.type == ChannelType::shared_exponent) return {pack_shared_exponent(color)};
  PackedSample words{};
  for (int c = 0; c < layout.channels; ++c) {
    words[layout.word_of(c)] |= (pack_channel(layout, c, color[c]) & layout.mask_of(c))
                                << layout.shift_of(c);
  }
  return words;
}

dvec4 unpack_color(BufferFormat format, const PackedSample& words) {
  const FormatLayout& layout = layout_of(format);
  dvec4 color(0, 0, 0, 1);
  for (int c = 0; c < layout.channels; ++c)
    color[c] = unpack_channel(layout, c, words[layout.word_of(c)]);
  return color;
}

}  // namespace rc
