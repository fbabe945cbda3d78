#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// Writes the tile's colours to the framebuffer, each pixel the mean of its samples. The tile's
// depths are lost.
void resolve_tile(const TileJob& job, Tile& tile);

// The same for a tile in which nothing was drawn.
void resolve_empty_tile(const TileJob& job);

RC_SIMD_END
