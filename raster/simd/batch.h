#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// A quad with at least one fragment.
struct alignas(8) Quad {
  std::uint16_t setup;
  std::uint16_t block;  // in the batch
  std::uint16_t first_pixel;
  std::uint8_t column;
  std::uint8_t row;

  int offset_in_block() const { return first_pixel % block_pixels; }
};

// The fragments of one draw that a program runs over at once. Those of a large triangle lie in the
// registers as whole blocks. Small triangles would leave most lanes of a block idle, so theirs lie
// there as quads, and the empty quads are left out.
struct Batch {
  static constexpr int most_quads = batch_size / 4;

  const DrawPlan& plan;
  const Slot* slots;
  Tile& tile;
  Probe* probe;
  float lod_bias;
  bool is_one_triangle;
  int count = 0;  // of lanes in use, a multiple of block_pixels
  int block_count = 0;
  int quad_count = 0;  // only for small triangles; the last repeats to fill `count`
  std::array<Block, most_quads> blocks;
  std::array<Quad, most_quads + 4> quads;

  Batch(const TileJob& job, const Run& run, Tile& memory)
      : plan(*run.plan),
        slots(job.geometry.slots.data()),
        tile(memory),
        probe(job.probe),
        lod_bias(job.frame.lod_bias),
        is_one_triangle(run.is_one_triangle) {}
};

void run_program(Batch& batch);

RC_SIMD_END
