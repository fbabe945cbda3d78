#pragma once

#include "raster/simd/tiles/setup.h"

RC_SIMD_BEGIN

// Whether the faces are triangles that only keep the least or the greatest depth, so that their
// order makes no difference, and that need no masking in this tile.
bool leaves_only_depth(const TileJob& job, const DrawPlan& draw, const FacePlan& face);

// Draws one such triangle into a tile's depths.
void draw_depths(const TileJob& job, const DrawPlan& draw, const FacePlan& face,
                 const Contours& contours, int lane, const PrimitiveSetup& setup,
                 std::uint32_t* depths);

// Comes before open_tile(). Draws the tile's first primitive, and returns true, if that is a large
// such triangle in a buffer's clear tile. Filling the tile by itself would only wait for memory.
bool start_with_depths(const TileJob& job, const DrawPlan& draw, const Primitive& first);

RC_SIMD_END
