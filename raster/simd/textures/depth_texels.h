// Where a depth buffer's texels lie, and what can be told of many lookups at once.
#pragma once

#include "raster/simd/textures/lookup.h"

RC_SIMD_BEGIN

// A column or a row of the buffer. A texel's tile and word are the sums of those of its two.
struct TexelLine {
  Int tile, word;
};

// `pixel` counts as the buffer does, so rows run down.
template <int axis>
RC_INLINE TexelLine texel_line(int tiles_across, Int pixel) {
  const Int tile = tile_of(pixel);
  const Int rest = pixel - tile * tile_side;
  const Int first_tile = axis == 0 ? tile : tile * tiles_across;
  return {first_tile,
          first_tile * tile_pixels + (axis == 0 ? column_offsets(rest) : row_offsets(rest))};
}

// What a batch of lookups can meet.
enum class Reach {
  clear,   // only the depth that the buffer was cleared to
  stored,  // only texels in memory: no border, no wrapping and no clear tile
  anything,
};

// For lookups that read no further than `radius` texels from their coordinates.
Reach find_reach(const TexturePlan& texture, const Coordinates& coordinates, int count,
                 float radius);

RC_SIMD_END
