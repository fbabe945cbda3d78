// What takes samples away by their position alone: the scissor, the stipples and the sample mask.
#pragma once

#include <span>

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

bool needs_masking(const TileJob& job, const DrawPlan& draw, PolygonMode shape);

// Closes up the blocks that are left empty, and returns their end.
Block* mask_blocks(const TileJob& job, const DrawPlan& draw, PolygonMode shape,
                   std::span<Block> blocks, Queue& queue);

RC_SIMD_END
