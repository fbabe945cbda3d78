#pragma once

#include "raster/simd/setup.h"

RC_SIMD_BEGIN

// Finds the pixels that up to `lanes` triangles cover, applies the early tests, and queues the rest
// for shading. Shades what is in the queue when it has to make room.
void scan_triangles(const TileJob& job, const DrawPlan& plan, std::span<const Triangle> triangles,
                    Tile& tile);

RC_SIMD_END
