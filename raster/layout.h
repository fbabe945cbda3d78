// How pixels lie in memory. No shape here depends on the vector width.
//
// Window coordinates run right and down, in 256ths of a pixel, with pixel centres on whole numbers.
// A tile is made of 4x4 blocks, a block of four 2x2 quads, and a quad of four pixels, each in
// reading order. An attachment has a 32-bit word for each sample: a block's 16 words for its first
// sample, then those for its second, and so on, so that a block is one stretch of memory. A format
// of several words has 16 of each for its first sample, and so on.
#pragma once

#include <array>
#include <cstdint>

#include "base/math.h"

namespace rc::raster {

inline constexpr int subpixel_bits = 8;
inline constexpr int subpixels = 1 << subpixel_bits;

// Depth is kept as a float from 0 to this: a whole number, except in a float depth buffer.
inline constexpr int max_depth = (1 << 24) - 1;

// A multiple of every sample grid's side, and small enough to stay in cache.
inline constexpr int tile_side = 96;
inline constexpr int tile_pixels = tile_side * tile_side;
inline constexpr int block_side = 4;
inline constexpr int block_pixels = block_side * block_side;
inline constexpr int tile_blocks_across = tile_side / block_side;
inline constexpr int tile_blocks = tile_blocks_across * tile_blocks_across;

// A pixel's place in its tile is the sum of these two.
constexpr int column_offset(int x) { return x / block_side * block_pixels + (x & 2) * 2 + (x & 1); }
constexpr int row_offset(int y) {
  return y / block_side * block_side * tile_side + (y & 2) * 4 + (y & 1) * 2;
}

// Where its first sample is, among a tile's words.
constexpr int first_sample_of(int pixel, int samples) {
  return pixel + (pixel & -block_pixels) * (samples - 1);
}

// The x of each pixel of each column of blocks, and the y for each row.
template <class T>
constexpr auto pixel_coordinates(int axis) {
  std::array<std::array<T, block_pixels>, tile_blocks_across> table{};
  for (int block = 0; block < tile_blocks_across; ++block) {
    for (int i = 0; i < block_pixels; ++i) {
      table[block][i] =
          static_cast<T>(block * block_side + (i >> (1 + axis) & 2) + (i >> axis & 1));
    }
  }
  return table;
}
alignas(64) inline constexpr auto pixel_x = pixel_coordinates<float>(0);
alignas(64) inline constexpr auto pixel_y = pixel_coordinates<float>(1);

// The standard pattern of 4x multisampling, in eighths of a pixel from its centre.
inline constexpr int most_samples = 4;
inline constexpr int sample_step_bits = 3;
inline constexpr std::array<int, most_samples> sample_x{-1, 3, -3, 1};
inline constexpr std::array<int, most_samples> sample_y{-3, -1, 1, 3};
inline constexpr int sample_reach = 3 * subpixels >> sample_step_bits;

// In pixels from the top left corner, both ends included.
struct PixelBox {
  ivec2 first{0};
  ivec2 last{-1};
  bool operator==(const PixelBox&) const = default;
};

}  // namespace rc::raster
