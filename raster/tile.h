// A thread's working memory while it draws a tile. No shape here depends on the vector width.
//
// A tile is made of 4x4 blocks, a block of four 2x2 quads, and a quad of four pixels, each in
// reading order. A mask has one bit for each pixel of a block.
#pragma once

#include <algorithm>
#include <array>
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

// The fragments of one triangle in one block, or in one quad of it. It is a single word, so that it
// is made, moved and changed in a register. From the lowest bit up it holds the setup's place in
// the queue (16 bits), the mask (16), the first pixel's place in the tile (16), column and row.
class Block {
 public:
  Block() = default;
  constexpr Block(std::uint64_t setup, std::uint64_t column, std::uint64_t row)
      : bits_(setup | (row * tile_blocks_across + column) * block_pixels << 32 | column << 48 |
              row << 56) {}

  std::size_t setup() const { return bits_ & 0xFFFF; }
  unsigned mask() const { return static_cast<std::uint32_t>(bits_) >> 16; }
  std::size_t first_pixel() const { return bits_ >> 32 & 0xFFF0; }
  std::size_t index() const { return first_pixel() / block_pixels; }
  std::size_t quad_offset() const { return bits_ >> 32 & 0xF; }  // in pixels, after filtered()
  std::size_t column() const { return bits_ >> 48 & 0xFF; }
  std::size_t row() const { return bits_ >> 56; }

  Block with_mask(unsigned mask) const { return Block((bits_ & ~0xFFFF'0000ULL) | mask << 16); }
  Block to_the_right() const { return Block(bits_ + Block(0, 1, 0).bits_); }

  // filtered(quad_filter(q)) is the part of a block that lies in its quad q.
  Block filtered(std::uint64_t filter) const { return Block((bits_ | 0xFULL << 32) & filter); }
  static constexpr std::uint64_t quad_filter(std::uint64_t q) {
    return ~0xF'FFFF'0000ULL | 0xFULL << (16 + 4 * q) | 4 * q << 32;
  }

 private:
  explicit constexpr Block(std::uint64_t bits) : bits_(bits) {}
  std::uint64_t bits_;
};

// Without a branch, which could not be predicted. There must be room at `end` either way.
inline Block* append_if_covered(Block block, Block* end) {
  *end = block;
  return end + (block.mask() != 0 ? 1 : 0);
}

// Consecutive blocks of one draw: all of one large triangle, or of any number of small ones.
struct Run {
  const DrawPlan* plan;
  Block* begin;
  Block* end;
  bool is_one_triangle;
};

// Fragments that passed the early tests wait here, so that those covered later are never shaded.
struct Queue {
  std::array<TriangleSetup, 1024> setups;
  std::array<Block, 32 * tile_blocks> blocks;
  std::array<Run, 1024> runs;  // a run has at least one setup
  std::size_t setup_count = 0;
  int run_count = 0;
  bool has_hidden_fragments = false;  // or at least is likely to

  Block* end() { return run_count > 0 ? runs[run_count - 1].end : blocks.data(); }

  // Takes in blocks that were written at end().
  void add(const Run& run) {
    if (run.begin == run.end) return;
    Run& last = runs[std::max(run_count - 1, 0)];
    if (run_count > 0 && last.plan == run.plan && !last.is_one_triangle && !run.is_one_triangle) {
      last.end = run.end;
    } else {
      runs[run_count++] = run;
    }
  }

  void clear_blocks() {
    run_count = 0;
    has_hidden_fragments = false;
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
