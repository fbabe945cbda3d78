// Which samples of a tile a primitive covers.
#pragma once

#include "raster/simd/tiles/setup.h"

RC_SIMD_BEGIN

// The four quads at the corner of each primitive's bounding box, worked out for all the primitives
// at once. For those of a few pixels, that is all there is to do.
struct FirstQuads {
  unsigned complete = 0;  // a bit for each such primitive
  std::array<std::array<Block, 4>, lanes> quads;
};

RC_INLINE Block* copy_covered(const std::array<Block, 4>& quads, Block* out) {
  for (const Block& quad : quads) out = append_if_covered(quad, out);
  return out;
}

// For a number of edges and of samples. In a pass with sample masks, both add to the queue's:
// the first up to four for each lane, and the second one for each block.
struct Coverage {
  void (*first_quads)(const Contours& contours, int first_setup, Queue& queue, FirstQuads& out);

  // Writes the blocks that have fragments from `out` on, and returns their end.
  Block* (*blocks)(const Contours& contours, int lane, int setup, Queue& queue, Block* out);
};

// Whether every sample of the tile is inside, and its box has every block.
bool covers_tile(const Contours& contours, int samples, int lane);

Coverage coverage_for(int edges, const PassPlan& pass);

RC_SIMD_END
