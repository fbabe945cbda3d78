// Where a tile's words come from, and where its results go.
#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// Gives the tile its words, loaded or cleared.
void open_tile(const TileJob& job, Tile& tile);

// These write the tile's part of the outputs. They are given null if nothing is drawn in it.
void resolve_colors(const TileJob& job, const std::uint32_t* colors);
void resolve_gbuffer(const TileJob& job, const std::uint32_t* gbuffer);

RC_SIMD_END
