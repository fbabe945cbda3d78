// From a tile's blocks to rows of pixels.
#pragma once

#include "raster/kernels.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// The part of an output that a tile stands for.
struct Window {
  std::uint32_t* words;  // null if the output is
  std::size_t pitch;
  ivec2 size;  // in words and rows

  Window(const TileJob& job, void* output, int words_per_pixel = 1)
      : words(static_cast<std::uint32_t*>(output)),
        pitch(job.pass.output.size.x * words_per_pixel) {
    const int side = tile_side / job.pass.output.sample_grid;
    const ivec2 corner = job.position * side;
    if (words != nullptr) words += corner.y * pitch + corner.x * words_per_pixel;
    size = glm::min(job.pass.output.size - corner, side) * ivec2(words_per_pixel, 1);
  }

  std::uint32_t* row(int y) const { return words + y * pitch; }
};

struct TwoRows {
  Float upper, lower;
};

// A vector of the pixels from column x on, of the even row y and the next.
template <int words_per_pixel>
RC_INLINE TwoRows load_two_rows(const std::uint32_t* tile, int x, int y) {
  constexpr int block_words = words_per_pixel * block_pixels;
  const std::uint32_t* quads =
      tile + first_sample_of(row_offset(y), words_per_pixel) + x * (block_words / block_side);
  const Float left = load_quads([&](int b) RC_LAMBDA { return quads + b * block_words; });
  const Float right = load_quads([&](int b) RC_LAMBDA { return quads + b * block_words + 4; });
  return {lower_halves(left, right), upper_halves(left, right)};
}

RC_SIMD_END
