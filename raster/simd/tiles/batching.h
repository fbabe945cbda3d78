#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// Shades the queue's blocks in order, and empties it of all but its setups and sample masks.
void shade_queue(const TileJob& job, Tile& tile);

RC_SIMD_END
