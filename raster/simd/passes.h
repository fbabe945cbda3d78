// This target's Kernels.
#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

void shade_vertices(Geometry& geometry, const DrawPlan& plan, Range vertices, Tile& memory);
void bin_triangles(Geometry& geometry, const DrawPlan& plan, Range triangles, Bins& bins);
void draw_tile(const TileJob& job, Tile& tile);

RC_SIMD_END
