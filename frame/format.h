// The formats of attachments and texels.
#pragma once

#include <array>
#include <cstdint>

#include "base/math.h"

namespace rc {

enum class Aspect { color, depth, stencil };

// What a channel's bits stand for. Under `srgb`, alpha is `unorm`. Floats of fewer than 16 bits
// have no sign. A shared exponent lies in the five bits above the channels.
enum class ChannelType { unorm, snorm, srgb, floating, shared_exponent, uint, sint };

// X(name, aspect, type, the bits of each channel...). Other RGB formats are kept as RGBA.
// clang-format off
#define RC_R_RG_RGBA(X, bits, suffix, type)                  \
  X(rgba##bits##suffix, color, type, bits, bits, bits, bits) \
  X(rg##bits##suffix,   color, type, bits, bits)             \
  X(r##bits##suffix,    color, type, bits)

#define RC_BUFFER_FORMATS(X)                                 \
  RC_R_RG_RGBA(X, 8,  ,       unorm)                         \
  RC_R_RG_RGBA(X, 16, ,       unorm)                         \
  RC_R_RG_RGBA(X, 8,  _snorm, snorm)                         \
  RC_R_RG_RGBA(X, 16, _snorm, snorm)                         \
  RC_R_RG_RGBA(X, 16, f,      floating)                      \
  RC_R_RG_RGBA(X, 32, f,      floating)                      \
  RC_R_RG_RGBA(X, 8,  ui,     uint)                          \
  RC_R_RG_RGBA(X, 16, ui,     uint)                          \
  RC_R_RG_RGBA(X, 32, ui,     uint)                          \
  RC_R_RG_RGBA(X, 8,  i,      sint)                          \
  RC_R_RG_RGBA(X, 16, i,      sint)                          \
  RC_R_RG_RGBA(X, 32, i,      sint)                          \
  X(srgb8_alpha8,   color,   srgb,            8, 8, 8, 8)    \
  X(rgb10_a2,       color,   unorm,           10, 10, 10, 2) \
  X(rgb10_a2ui,     color,   uint,            10, 10, 10, 2) \
  X(r11f_g11f_b10f, color,   floating,        11, 11, 10)    \
  X(rgb9_e5,        color,   shared_exponent, 9, 9, 9)       \
  X(depth24,        depth,   unorm,           24)            \
  X(depth32f,       depth,   floating,        32)            \
  X(stencil8,       stencil, uint,            8)
// clang-format on

#define RC_NAME_OF_FORMAT(name, ...) name,
enum class BufferFormat : std::uint8_t { RC_BUFFER_FORMATS(RC_NAME_OF_FORMAT) };
#undef RC_NAME_OF_FORMAT

// A sample's channels fill its 32-bit words from the lowest bits up.
struct FormatLayout {
  constexpr FormatLayout(Aspect its_aspect, ChannelType its_type, std::array<int, 4> its_bits)
      : aspect(its_aspect), type(its_type), bits(its_bits) {
    for (int c = 0; c < 4; ++c) {
      first_bit[c + 1] = first_bit[c] + bits[c];
      if (bits[c] > 0) ++channels;
    }
  }

  Aspect aspect;
  ChannelType type;
  std::array<int, 4> bits;
  std::array<int, 5> first_bit{};
  int channels = 0;

  constexpr int words() const { return (first_bit[4] + 31) / 32; }
  constexpr bool is_integer() const {
    return type == ChannelType::uint || type == ChannelType::sint;
  }
  constexpr bool is_float() const {
    return type == ChannelType::floating || type == ChannelType::shared_exponent;
  }

  // Of a channel that the format has.
  constexpr ChannelType type_of(int channel) const {
    return type == ChannelType::srgb && channel == 3 ? ChannelType::unorm : type;
  }
  constexpr int word_of(int channel) const { return first_bit[channel] / 32; }
  constexpr int shift_of(int channel) const { return first_bit[channel] % 32; }
  constexpr std::uint32_t mask_of(int channel) const { return ~0U >> (32 - bits[channel]); }
};

#define RC_ROW_OF_FORMAT(name, aspect, type, ...) \
  FormatLayout(Aspect::aspect, ChannelType::type, {__VA_ARGS__}),
inline constexpr std::array format_layouts{RC_BUFFER_FORMATS(RC_ROW_OF_FORMAT)};
#undef RC_ROW_OF_FORMAT

constexpr const FormatLayout& layout_of(BufferFormat format) {
  return format_layouts[static_cast<int>(format)];
}

using PackedSample = std::array<std::uint32_t, 4>;

// Between a colour format's words and linear values, which hold integers exactly. Packing rounds to
// the nearest value that the format has, and keeps one kind of NaN. The channels that a format
// lacks are those of (0, 0, 0, 1).
PackedSample pack_color(BufferFormat format, const dvec4& color);
dvec4 unpack_color(BufferFormat format, const PackedSample& words);

// Floats with five bits of exponent: halves, and the unsigned ones of 11 and 10 bits.
constexpr int mantissa_bits_of(int bits) { return bits == 16 ? 10 : bits - 5; }
std::uint32_t to_small_float(float value, int bits);
float from_small_float(std::uint32_t code, int bits);

inline constexpr std::uint32_t canonical_nan = 0x7FC0'0000;

// The linear value of each level of an sRGB channel.
const std::array<float, 256>& srgb_levels();

}  // namespace rc
