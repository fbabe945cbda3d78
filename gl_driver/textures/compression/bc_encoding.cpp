#include "gl_driver/textures/compression/bc_encoding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "images/decoders/bc7.h"

namespace rc::gl {
namespace {

using glm::ivec3;

void append_bytes(std::uint64_t bits, int count, std::string& out) {
  for (int i = 0; i < count; ++i) out += static_cast<char>(bits >> 8 * i);
}

int squared_distance(ivec3 a, ivec3 b) {
  const ivec3 d = a - b;
  return d.x * d.x + d.y * d.y + d.z * d.z;
}

int to_565(ivec3 color) {
  const ivec3 levels = (color * ivec3(31, 63, 31) + 127) / 255;
  return levels.r << 11 | levels.g << 5 | levels.b;
}

// The two opaque colours that are furthest apart.
std::pair<ivec3, ivec3> extremes_of(const TexelBlock& texels, int least_alpha) {
  std::pair<ivec3, ivec3> ends{ivec3(0), ivec3(0)};
  int longest = -1;
  for (int i = 0; i < 16; ++i) {
    for (int j = 0; texels[i].a >= least_alpha && j <= i; ++j) {
      const int distance = squared_distance(texels[i], texels[j]);
      if (distance <= longest || texels[j].a < least_alpha) continue;
      longest = distance;
      ends = {texels[i], texels[j]};
    }
  }
  return ends;
}

void encode_color_block(const TexelBlock& texels, bool is_bc1, std::string& out) {
  const int least_alpha = is_bc1 ? 128 : 0;
  const bool has_holes =
      std::ranges::any_of(texels, [&](Rgba8 texel) { return texel.a < least_alpha; });
  const auto ends = extremes_of(texels, least_alpha);
  int first = to_565(ends.first), second = to_565(ends.second);
  if ((first > second) == has_holes) std::swap(first, second);

  const ivec3 a = from_565(first), b = from_565(second);
  const std::array choices{a, b, has_holes ? (a + b) / 2 : (2 * a + b) / 3, (a + 2 * b) / 3};
  const int count = has_holes ? 3 : first == second ? 1 : 4;
  std::uint64_t indices = 0;
  for (int i = 0; i < 16; ++i) {
    const auto nearest =
        std::ranges::min_element(choices.begin(), choices.begin() + count, {},
                                 [&](ivec3 choice) { return squared_distance(choice, texels[i]); });
    const std::uint64_t index = texels[i].a < least_alpha ? 3 : nearest - choices.begin();
    indices |= index << 2 * i;
  }
  append_bytes(indices << 32 | static_cast<std::uint64_t>(second) << 16 | first, 8, out);
}

// The greatest and the least, and six levels between them.
void encode_channel_block(const TexelBlock& texels, bool is_signed, int channel, std::string& out) {
  const auto [least, most] =
      std::ranges::minmax(texels, {}, [&](Rgba8 texel) { return texel[channel]; });
  const int range = most[channel] - least[channel];
  std::uint64_t indices = 0;
  for (int i = 0; range > 0 && i < 16; ++i) {
    const std::uint64_t steps = ((most[channel] - texels[i][channel]) * 7 + range / 2) / range;
    indices |= (steps == 0 ? 0 : steps == 7 ? 1 : steps + 1) << 3 * i;
  }
  const int bias = is_signed ? 128 : 0;
  append_bytes(indices << 16 | (least[channel] ^ bias) << 8 | (most[channel] ^ bias), 8, out);
}

void encode_block(BlockFormat format, const TexelBlock& texels, std::string& out) {
  using enum BlockFormat;
  for (int i = 0; format == bc2 && i < 16; i += 2) {
    append_bytes((texels[i].a + 8) / 17 | (texels[i + 1].a + 8) / 17 << 4, 1, out);
  }
  if (format == bc3) encode_channel_block(texels, false, 3, out);
  if (format <= bc3) return encode_color_block(texels, format == bc1, out);
  for (int channel = 0; channel < (format >= bc5 ? 2 : 1); ++channel) {
    encode_channel_block(texels, format == bc4_signed || format == bc5_signed, channel, out);
  }
}

}  // namespace

std::string encode_blocks(BlockFormat format, const Image& image) {
  std::string out;
  out.reserve(compressed_size(format, image.size()));
  for (int top = 0; top < image.height; top += 4) {
    for (int left = 0; left < image.width; left += 4) {
      TexelBlock texels;
      for (int i = 0; i < 16; ++i) {
        texels[i] = image.at(std::min(left + i % 4, image.width - 1),
                             std::min(top + i / 4, image.height - 1));
      }
      encode_block(format, texels, out);
    }
  }
  return out;
}

}  // namespace rc::gl
