#pragma once

#include <span>

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// The fragments of one draw that a program runs over at once. Those of a large primitive lie in the
// registers as whole blocks. Small ones would leave most lanes of a block idle, so theirs lie
// there as quads, and the empty quads are left out.
struct FragmentBatch {
  const TileJob& job;
  const DrawPlan& draw;
  const StatePlan& state;
  const FacePlan& face;
  Tile& tile;
  bool is_one_primitive;
  bool needs_late_tests;
  std::span<Block> pieces;  // blocks; or quads, padded with empty ones to a multiple of four
  int first_sample = 0;     // those that the colour stages read and write
  int last_sample = 0;

  int lane_count() const {
    return static_cast<int>(pieces.size()) * (is_one_primitive ? block_pixels : 4);
  }
};

// The pieces under one vector of a batch. at(address) loads a value for each of its pixels, given
// where a block's first value is.
struct PartOfBlock {
  Block block;
  int first;

  template <class Address>
  RC_INLINE Float at(const Address& address) const {
    return load(address(block) + first);
  }
};

struct SomeQuads {
  const Block* quads;

  template <class Address>
  RC_INLINE Float at(const Address& address) const {
    return load_quads([&](int q) RC_LAMBDA { return address(quads[q]) + quads[q].quad_offset(); });
  }
};

// Of each pixel, in the tile.
template <class Pieces>
RC_INLINE Float x_of(Pieces pieces) {
  return pieces.at([](Block block) RC_LAMBDA { return pixel_x[block.column()].data(); });
}
template <class Pieces>
RC_INLINE Float y_of(Pieces pieces) {
  return pieces.at([](Block block) RC_LAMBDA { return pixel_y[block.row()].data(); });
}

// These call visit(first lane, pieces) for each vector.
template <class Visit>
RC_INLINE void for_each_part_of_block(const FragmentBatch& batch, const Visit& visit) {
  std::ptrdiff_t i = 0;
  for (const Block block : batch.pieces) {
    for (int first = 0; first < block_pixels; first += lanes) {
      visit(i + first, PartOfBlock{block, first});
    }
    i += block_pixels;
  }
}

template <class Visit>
RC_INLINE void for_each_few_quads(const FragmentBatch& batch, const Visit& visit) {
  const std::span<const Block> quads = batch.pieces;
  for (std::size_t q = 0; q < quads.size(); q += quads_per_vector) {
    visit(4 * q, SomeQuads{&quads[q]});
  }
}

void run_program(FragmentBatch batch);

RC_SIMD_END
