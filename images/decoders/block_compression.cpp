#include "images/decoders/block_compression.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "images/decoders/bc7.h"
#include "images/decoders/header_fields.h"

namespace rc {
namespace {

std::size_t bytes_per_block(BlockFormat format) {
  return format == BlockFormat::bc1 || format == BlockFormat::bc4 ||
                 format == BlockFormat::bc4_signed
             ? 8
             : 16;
}

// Two colours, and two bits a texel that choose among them and two between them. In BC1 alone, if
// the first is not the greater, the other two are their mean and transparent black.
TexelBlock decode_color_block(std::string_view block, bool is_bc1) {
  const int first = little_endian_at(block, 0, 2);
  const int second = little_endian_at(block, 2, 2);
  const glm::ivec4 a = from_565(first);
  const glm::ivec4 b = from_565(second);
  const bool has_thirds = first > second || !is_bc1;
  const std::array choices{Rgba8(a), Rgba8(b), Rgba8(has_thirds ? (2 * a + b) / 3 : (a + b) / 2),
                           has_thirds ? Rgba8((a + 2 * b) / 3) : Rgba8(0)};
  const std::int64_t indices = little_endian_at(block, 4, 4);
  TexelBlock texels;
  for (int i = 0; i < 16; ++i) texels[i] = choices[indices >> 2 * i & 3];
  return texels;
}

// Two levels, and three bits a texel that choose among them and six between them. If the first is
// not the greater, there are four between them, and then the least and the greatest of all.
void decode_channel_block(std::string_view block, bool is_signed, int channel, TexelBlock& texels) {
  const int bias = is_signed ? 128 : 0;
  const int least = is_signed ? 1 : 0;  // -128 means the same as -127
  const int first = little_endian_at(block, 0, 1) ^ bias;
  const int second = little_endian_at(block, 1, 1) ^ bias;
  std::array choices{std::max(first, least), std::max(second, least), 0, 0, 0, 0, least, 255};
  const int steps = first > second ? 7 : 5;
  for (int i = 1; i < steps; ++i)
    choices[i + 1] = ((steps - i) * choices[0] + i * choices[1]) / steps;
  const std::int64_t indices = little_endian_at(block, 2, 6);
  for (int i = 0; i < 16; ++i) texels[i][channel] = choices[indices >> 3 * i & 7];
}

TexelBlock decode_block(BlockFormat format, std::string_view block) {
  if (format == BlockFormat::bc1) return decode_color_block(block, true);
  if (format == BlockFormat::bc7) return decode_bc7(block);
  TexelBlock texels;
  if (format == BlockFormat::bc2) {
    texels = decode_color_block(block.substr(8), false);
    for (int i = 0; i < 16; ++i) texels[i].a = 17 * (block[i / 2] >> i % 2 * 4 & 15);
  } else if (format == BlockFormat::bc3) {
    texels = decode_color_block(block.substr(8), false);
    decode_channel_block(block, false, 3, texels);
  } else {
    const bool is_signed = format == BlockFormat::bc4_signed || format == BlockFormat::bc5_signed;
    texels.fill({0, 0, 0, 255});
    decode_channel_block(block, is_signed, 0, texels);
    if (block.size() > 8) decode_channel_block(block.substr(8), is_signed, 1, texels);
  }
  return texels;
}

}  // namespace

glm::ivec4 from_565(int color) {
  const int red = color >> 11;
  const int green = color >> 5 & 63;
  const int blue = color & 31;
  return {red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2, 255};
}

std::size_t compressed_size(BlockFormat format, ivec2 size) {
  return bytes_per_block(format) * ((size.x + 3) / 4) * ((size.y + 3) / 4);
}

void decode_blocks(BlockFormat format, std::string_view blocks, Image& image) {
  const std::size_t block_size = bytes_per_block(format);
  for (int top = 0; top < image.height; top += 4) {
    for (int left = 0; left < image.width; left += 4) {
      const TexelBlock texels = decode_block(format, blocks.substr(0, block_size));
      blocks.remove_prefix(block_size);
      for (int y = 0; y < std::min(4, image.height - top); ++y) {
        std::copy_n(&texels[4 * y], std::min(4, image.width - left), &image.at(left, top + y));
      }
    }
  }
}

}  // namespace rc
