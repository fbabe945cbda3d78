// A thread's working memory while it draws a tile. No shape here depends on the vector width.
//
// A tile is made of 4x4 blocks, a block of four 2x2 quads, and a quad of four pixels, each in
// reading order. A mask has one bit for each pixel of a block.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "raster/geometry.h"

namespace rc::raster {

inline constexpr int block_side = 4;
inline constexpr int block_pixels = block_side * block_side;
inline constexpr int tile_blocks_across = tile_side / block_side;
inline constexpr int tile_blocks = tile_blocks_across * tile_blocks_across;
inline constexpr int tile_pixels = tile_side * tile_side;
inline constexpr int batch_size = 256;  // fragments

// The x of each pixel of each column of blocks, and the y for each row.
using PixelCoordinates = std::array<std::array<float, block_pixels>, tile_blocks_across>;
constexpr PixelCoordinates pixel_coordinates(int axis) {
  PixelCoordinates table{};
  for (int block = 0; block < tile_blocks_across; ++block) {
    for (int i = 0; i < block_pixels; ++i) {
      table[block][i] =
          static_cast<float>(block * block_side + (i >> (1 + axis) & 2) + (i >> axis & 1));
    }
  }
  return table;
}
alignas(64) inline constexpr PixelCoordinates pixel_x = pixel_coordinates(0);
alignas(64) inline constexpr PixelCoordinates pixel_y = pixel_coordinates(1);

// One float, or two 16-bit channels, for each fragment. The padding staggers the cache sets.
struct alignas(64) Plane {
  std::array<float, batch_size + 16> values;
};
using Register = std::array<Plane, 4>;

// A triangle's plane equations in (dx, dy), a pixel's distance from vertex 0. The weights of
// vertices 1 and 2 are each one's linear function divided by 1 + that of `divisor`.
struct alignas(64) TriangleSetup {
  vec2 anchor;  // vertex 0, in pixels from the tile's corner
  vec2 divisor;
  vec2 weight1;
  vec2 weight2;
  float depth;
  vec2 depth_slope;
  float area;  // in pixels
  Triangle triangle;
};

// The fragments of one triangle in one block.
struct alignas(8) Block {
  std::uint16_t setup;  // in the queue
  std::uint16_t mask;
  std::uint16_t first_pixel;  // in the tile's buffers
  std::uint8_t column;
  std::uint8_t row;
};

inline Block make_block(int setup, unsigned mask, int column, int row) {
  const std::uint64_t first_pixel = (row * tile_blocks_across + column) * block_pixels;
  // As one word: a load that spans several recent stores has to wait for them.
  return std::bit_cast<Block>(setup | mask << 16 | first_pixel << 32 |
                              std::uint64_t(column | row << 8) << 48);
}

// Consecutive blocks of one draw: all of one large triangle, or of any number of small ones.
struct Run {
  const DrawPlan* plan;
  int begin;
  int end;
  bool is_one_triangle;
};

// Fragments that passed the early tests wait here, so that those covered later are never shaded.
struct Queue {
  static constexpr int most_setups = 1024;
  static constexpr int most_blocks = 8 * tile_blocks;
  std::array<TriangleSetup, most_setups> setups;
  std::array<Block, most_blocks> blocks;
  std::array<Run, most_setups> runs;
  int setup_count = 0;
  int block_count = 0;
  int run_count = 0;

  // Takes in the `count` blocks of a triangle that were written after the last.
  void commit(const DrawPlan& plan, int count, bool is_large) {
    const bool continues = !is_large && run_count > 0 && runs[run_count - 1].plan == &plan &&
                           !runs[run_count - 1].is_one_triangle;
    if (!continues) runs[run_count++] = {&plan, block_count, block_count, is_large};
    runs[run_count - 1].end = block_count += count;
  }
};

// What the stages of lighting, sampling and the vertex pass keep between their own loops.
using Scratch = std::array<Register, 5>;

struct Tile {
  alignas(64) std::array<std::uint32_t, tile_pixels> color;
  alignas(64) std::array<float, tile_pixels> depth;  // whole numbers
  alignas(64) std::array<std::int32_t, tile_pixels> stencil;
  Queue queue;
  std::array<Register, register_count> registers;
  Scratch scratch;
};

}  // namespace rc::raster
