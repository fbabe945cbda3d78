// Where a tile's planes come from, and where its results go.
#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// Gives the tile its planes, loaded or cleared.
void open_tile(const TileJob& job, Tile& tile);

// Writes the picture, each pixel the mean of its samples, and the surfaces.
void resolve_tile(const TileJob& job, const Tile& tile);

// The same for a tile in which nothing is drawn, and which was not opened.
void resolve_empty_tile(const TileJob& job);

RC_SIMD_END
