// The formats of attachments.
#pragma once

#include <array>
#include <cstdint>

#include "base/math.h"

namespace rc {

enum class Aspect { color, depth, stencil };

// What a channel's bits stand for. Under `srgb`, alpha is `unorm`.
enum class ChannelType { unorm, srgb, floating, integer };

// X(name, aspect, type, channels, bits of each)
// clang-format off
#define RC_BUFFER_FORMATS(X)                  \
  X(rgba8,        color,   unorm,    4, 8)    \
  X(rgba16,       color,   unorm,    4, 16)   \
  X(srgb8_alpha8, color,   srgb,     4, 8)    \
  X(r32f,         color,   floating, 1, 32)   \
  X(rgba32f,      color,   floating, 4, 32)   \
  X(r16ui,        color,   integer,  1, 16)   \
  X(r32ui,        color,   integer,  1, 32)   \
  X(depth24,      depth,   unorm,    1, 24)   \
  X(depth32f,     depth,   floating, 1, 32)   \
  X(stencil8,     stencil, integer,  1, 8)
// clang-format on

#define RC_NAME_OF_FORMAT(name, ...) name,
enum class BufferFormat : std::uint8_t { RC_BUFFER_FORMATS(RC_NAME_OF_FORMAT) };
#undef RC_NAME_OF_FORMAT

// A sample's channels fill its 32-bit words from the lowest bits up.
struct FormatLayout {
  Aspect aspect;
  ChannelType type;
  int channels;
  int bits;

  constexpr int words() const { return (channels * bits + 31) / 32; }
  constexpr ChannelType type_of(int channel) const {
    return type == ChannelType::srgb && channel == 3 ? ChannelType::unorm : type;
  }
  constexpr int word_of(int channel) const { return channel * bits / 32; }
  constexpr int shift_of(int channel) const { return channel * bits % 32; }
  constexpr std::uint32_t mask() const { return ~0U >> (32 - bits); }
};

#define RC_ROW_OF_FORMAT(name, aspect, type, ...) \
  FormatLayout{Aspect::aspect, ChannelType::type, __VA_ARGS__},
inline constexpr std::array format_layouts{RC_BUFFER_FORMATS(RC_ROW_OF_FORMAT)};
#undef RC_ROW_OF_FORMAT

constexpr const FormatLayout& layout_of(BufferFormat format) {
  return format_layouts[static_cast<int>(format)];
}

using PackedSample = std::array<std::uint32_t, 4>;

// Between a colour format's words and linear values. Packing rounds to the nearest value that the
// format has. The channels that it lacks are those of (0, 0, 0, 1).
PackedSample pack_color(BufferFormat format, const dvec4& color);
dvec4 unpack_color(BufferFormat format, const PackedSample& words);

// The linear value of each level of an sRGB channel.
const std::array<float, 256>& srgb_levels();

}  // namespace rc
