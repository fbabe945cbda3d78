#pragma once

#include <cstddef>
#include <cstdint>

#include "raster/layout.h"

namespace rc::raster {

// A mask has one bit for each pixel of a block. This is one for each sample, the first lowest.
using SampleMasks = std::uint64_t;

constexpr SampleMasks for_all_samples(unsigned mask) { return mask * 0x0001'0001'0001'0001ULL; }
constexpr unsigned mask_of_any_sample(SampleMasks masks) {
  masks |= masks >> 32;
  return (masks | masks >> 16) & 0xFFFF;
}

// The fragments of one primitive in one block, or in one quad of it. It is a single word, so that
// it is made, moved and changed in a register.
class Block {
 public:
  // Where each field starts. None crosses the middle, so vector code can make the halves apart.
  static constexpr int setup_bit = 0;
  static constexpr int column_bit = 10;
  static constexpr int mask_bit = 16;
  static constexpr int pixel_bit = 32;  // the first pixel's place in the tile
  static constexpr int samples_bit = 46;
  static constexpr int row_bit = 59;

  static constexpr std::size_t most_setups = 1 << (column_bit - setup_bit);
  static constexpr std::size_t most_sample_masks = 1 << (row_bit - samples_bit);

  Block() = default;
  constexpr Block(std::uint64_t setup, std::uint64_t column, std::uint64_t row)
      : bits_(setup << setup_bit | column << column_bit | row << row_bit |
              (row * tile_blocks_across + column) * block_pixels << pixel_bit) {}

  // Places in the queue. A sample or a centre is covered if both masks have its bit.
  std::size_t setup() const { return field(setup_bit, column_bit); }
  std::size_t sample_masks() const { return field(samples_bit, row_bit); }

  unsigned mask() const { return static_cast<std::uint32_t>(bits_) >> mask_bit; }
  std::size_t first_pixel() const { return field(pixel_bit, samples_bit) & -block_pixels; }
  std::size_t index() const { return first_pixel() / block_pixels; }
  std::size_t quad_offset() const { return bits_ >> pixel_bit & 0xF; }  // after filtered()
  std::size_t column() const { return field(column_bit, mask_bit); }
  std::size_t row() const { return bits_ >> row_bit; }

  Block with_mask(unsigned mask) const { return Block((bits_ & ~mask_field) | mask << mask_bit); }
  Block with_sample_masks(std::uint64_t place) const { return Block(bits_ | place << samples_bit); }
  Block to_the_right() const { return Block(bits_ + Block(0, 1, 0).bits_); }

  // filtered(quad_filter(q)) is the part of a block that lies in its quad q.
  Block filtered(std::uint64_t filter) const { return Block((bits_ | quad_field) & filter); }
  static constexpr std::uint64_t quad_filter(std::uint64_t q) {
    return ~(mask_field | quad_field) | 0xFULL << (mask_bit + 4 * q) | 4 * q << pixel_bit;
  }

 private:
  static constexpr std::uint64_t mask_field = 0xFFFFULL << mask_bit;
  static constexpr std::uint64_t quad_field = 0xFULL << pixel_bit;

  explicit constexpr Block(std::uint64_t bits) : bits_(bits) {}
  std::size_t field(int first, int end) const {
    return bits_ >> first & ((1 << (end - first)) - 1);
  }

  std::uint64_t bits_;
};

// Without a branch, which could not be predicted. There must be room at `end` either way.
inline Block* append_if_covered(Block block, Block* end) {
  *end = block;
  return end + (block.mask() != 0 ? 1 : 0);
}

}  // namespace rc::raster
