// Which pixels of a tile a triangle covers.
#pragma once

#include "raster/simd/setup.h"

RC_SIMD_BEGIN

// The four quads at the corner of each triangle's bounding box, worked out for all the triangles at
// once. For those of a few pixels, that is all there is to do.
struct FirstQuads {
  unsigned complete = 0;  // a bit for each such triangle
  std::array<std::array<Block, 4>, lanes> quads;
};

void cover_first_quads(const Outlines& outlines, int first_setup, FirstQuads& out);

// Both write the blocks that have fragments from `out` on, and return their end.
RC_INLINE Block* copy_covered(const std::array<Block, 4>& quads, Block* out) {
  for (const Block& quad : quads) out = append_if_covered(quad, out);
  return out;
}
Block* cover_blocks(const Outlines& outlines, int lane, int setup, Block* out);

RC_SIMD_END
