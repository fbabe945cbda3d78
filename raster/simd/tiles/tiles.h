// The steps of a tile that have no types of their own, by their files.
#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// attachments.cpp, resolve.cpp and resolve_gbuffer.cpp

// Gives the tile its words, loaded or cleared.
void open_tile(const TileJob& job, Tile& tile);

// These write the tile's part of the outputs. They are given null if nothing is drawn in it.
void resolve_colors(const TileJob& job, const std::uint32_t* colors);
void resolve_gbuffer(const TileJob& job, const std::uint32_t* gbuffer);

// masking.cpp: the scissor, the stipples and the sample mask

bool needs_masking(const TileJob& job, const DrawPlan& draw, PolygonMode shape);

// Closes up the blocks that are left empty, and returns their end.
Block* mask_blocks(const TileJob& job, const DrawPlan& draw, PolygonMode shape,
                   std::span<Block> blocks, Queue& queue);

// batching.cpp

// Shades the queue's blocks in order, and empties it of all but its setups and sample masks.
void shade_queue(const TileJob& job, Tile& tile);

RC_SIMD_END
