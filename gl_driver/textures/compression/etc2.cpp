#include "gl_driver/textures/compression/etc2.h"

#include <algorithm>
#include <cstdint>

namespace rc::gl {
namespace {

using glm::ivec3;

// For the two halves of a block; for the T and H modes; and the first four of EAC's eight, of which
// the others are the complements.
constexpr int etc_modifiers[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                     {18, 60}, {24, 80}, {33, 106}, {47, 183}};
constexpr int etc_distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};
constexpr int eac_modifiers[16][4] = {
    {-3, -6, -9, -15}, {-3, -7, -10, -13}, {-2, -5, -8, -13}, {-2, -4, -6, -13},
    {-3, -6, -8, -12}, {-3, -7, -9, -11},  {-4, -7, -8, -11}, {-3, -5, -8, -11},
    {-2, -6, -8, -10}, {-2, -5, -8, -10},  {-2, -4, -8, -10}, {-2, -5, -7, -10},
    {-3, -4, -7, -10}, {-1, -2, -3, -10},  {-4, -6, -8, -9},  {-3, -5, -7, -9}};

// The 64 bits of a block, the first byte highest. Its texels are numbered down the columns.
class EtcBits {
 public:
  explicit EtcBits(std::string_view block) {
    for (const char byte : block.substr(0, 8)) bits_ = bits_ << 8 | static_cast<std::uint8_t>(byte);
  }

  int operator()(int highest, int lowest) const {
    return static_cast<int>(bits_ >> lowest & ((1U << (highest - lowest + 1)) - 1));
  }

  // Runs of bits, one after another.
  template <class... More>
  int operator()(int highest, int lowest, More... more) const {
    const std::array rest{more...};
    int width = 0;
    for (std::size_t i = 0; i < rest.size(); i += 2) width += rest[i] - rest[i + 1] + 1;
    return (*this)(highest, lowest) << width | (*this)(more...);
  }

  int color_index(int x, int y) const {
    const int i = 4 * x + y;
    return (*this)(16 + i, 16 + i, i, i);
  }

  int eac_modifier(int x, int y) const {
    const int highest = 47 - 3 * (4 * x + y);
    const int index = (*this)(highest, highest - 2);
    const int modifier = eac_modifiers[(*this)(51, 48)][index % 4];
    return index < 4 ? modifier : ~modifier;
  }

 private:
  std::uint64_t bits_ = 0;
};

ivec3 widened_to_bytes(ivec3 color, ivec3 bits) {
  return color << (8 - bits) | color >> (2 * bits - 8);
}

// color_at(x, y) may be out of range.
template <class ColorAt>
TexelBlock etc_texels(const EtcBits& bits, bool has_holes, const ColorAt& color_at) {
  TexelBlock texels;
  for (int i = 0; i < 16; ++i) {
    const bool is_hole = has_holes && bits.color_index(i % 4, i / 4) == 2;
    texels[i] = is_hole ? Rgba8(0) : Rgba8(glm::clamp(ivec3(color_at(i % 4, i / 4)), 0, 255), 255);
  }
  return texels;
}

// The individual and the differential mode.
TexelBlock decode_halves(const EtcBits& bits, bool has_holes, ivec3 first, ivec3 second) {
  return etc_texels(bits, has_holes, [&](int x, int y) {
    const bool is_second = (bits(32, 32) != 0 ? y : x) >= 2;
    const int index = bits.color_index(x, y);
    const int size = has_holes && index == 0
                         ? 0
                         : etc_modifiers[is_second ? bits(36, 34) : bits(39, 37)][index % 2];
    return (is_second ? second : first) + (index < 2 ? size : -size);
  });
}

TexelBlock decode_paints(const EtcBits& bits, bool has_holes, const std::array<ivec3, 4>& paints) {
  return etc_texels(bits, has_holes, [&](int x, int y) { return paints[bits.color_index(x, y)]; });
}

TexelBlock decode_t_mode(const EtcBits& bits, bool has_holes) {
  const ivec3 first = 17 * ivec3(bits(60, 59, 57, 56), bits(55, 52), bits(51, 48));
  const ivec3 second = 17 * ivec3(bits(47, 44), bits(43, 40), bits(39, 36));
  const int distance = etc_distances[bits(35, 34, 32, 32)];
  return decode_paints(bits, has_holes, {first, second + distance, second, second - distance});
}

TexelBlock decode_h_mode(const EtcBits& bits, bool has_holes) {
  const int first = bits(62, 56, 52, 51, 49, 47), second = bits(46, 35);
  const int distance = etc_distances[bits(34, 34, 32, 32) << 1 | (first >= second ? 1 : 0)];
  const auto color = [](int packed) { return 17 * (ivec3(packed >> 8, packed >> 4, packed) & 15); };
  return decode_paints(bits, has_holes,
                       {color(first) + distance, color(first) - distance, color(second) + distance,
                        color(second) - distance});
}

TexelBlock decode_planar_mode(const EtcBits& bits) {
  const auto color = [](int r, int g, int b) { return widened_to_bytes({r, g, b}, {6, 7, 6}); };
  const ivec3 origin = color(bits(62, 57), bits(56, 56, 54, 49), bits(48, 48, 44, 43, 41, 39));
  const ivec3 across = color(bits(38, 34, 32, 32), bits(31, 25), bits(24, 19));
  const ivec3 down = color(bits(18, 13), bits(12, 6), bits(5, 0));
  return etc_texels(bits, false, [&](int x, int y) {
    return (x * (across - origin) + y * (down - origin) + 4 * origin + 2) >> 2;
  });
}

// A difference that leaves a channel's range chooses one of the other modes.
TexelBlock decode_etc_colors(const EtcBits& bits, bool is_punch_through) {
  if (bits(33, 33) == 0 && !is_punch_through) {
    return decode_halves(bits, false, 17 * ivec3(bits(63, 60), bits(55, 52), bits(47, 44)),
                         17 * ivec3(bits(59, 56), bits(51, 48), bits(43, 40)));
  }
  const bool has_holes = bits(33, 33) == 0;
  const ivec3 first(bits(63, 59), bits(55, 51), bits(47, 43));
  const ivec3 second = first + (ivec3(bits(58, 56), bits(50, 48), bits(42, 40)) ^ 4) - 4;
  if (second.r < 0 || second.r > 31) return decode_t_mode(bits, has_holes);
  if (second.g < 0 || second.g > 31) return decode_h_mode(bits, has_holes);
  if (second.b < 0 || second.b > 31) return decode_planar_mode(bits);
  return decode_halves(bits, has_holes, widened_to_bytes(first, ivec3(5)),
                       widened_to_bytes(second, ivec3(5)));
}

}  // namespace

TexelBlock decode_etc2(std::string_view block, bool is_punch_through) {
  TexelBlock texels = decode_etc_colors(EtcBits(block.substr(block.size() - 8)), is_punch_through);
  const EtcBits alpha(block);
  for (int i = 0; block.size() > 8 && i < 16; ++i) {
    texels[i].a =
        std::clamp(alpha(63, 56) + alpha(55, 52) * alpha.eac_modifier(i % 4, i / 4), 0, 255);
  }
  return texels;
}

std::array<dvec4, 16> decode_eac(std::string_view block, bool is_signed) {
  std::array<dvec4, 16> texels;
  texels.fill({0, 0, 0, 1});
  const int most = is_signed ? 1023 : 2047;
  for (int channel = 0; !block.empty(); ++channel, block.remove_prefix(8)) {
    const EtcBits bits(block);
    const int base =
        is_signed ? 8 * std::max((bits(63, 56) ^ 128) - 128, -127) : 8 * bits(63, 56) + 4;
    for (int i = 0; i < 16; ++i) {
      const int value = base + std::max(8 * bits(55, 52), 1) * bits.eac_modifier(i % 4, i / 4);
      texels[i][channel] =
          static_cast<double>(std::clamp(value, is_signed ? -most : 0, most)) / most;
    }
  }
  return texels;
}

}  // namespace rc::gl
