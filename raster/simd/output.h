// The stages that read and write the tile.
#pragma once

#include "raster/simd/batch.h"

RC_SIMD_BEGIN

// These two clear the bits of the fragments that fail from the batch's blocks.
void test_alpha(Batch& batch, const Register& color);
void test_depth_stencil_late(Batch& batch);

void load_destination(const Batch& batch, Register& out);
void store_colors(const Batch& batch, const Register& color);

RC_SIMD_END
