// The stages that decide a fragment's fate, and that read and write the tile's colours.
#pragma once

#include "raster/simd/batch.h"

RC_SIMD_BEGIN

// Clears the bits of the fragments that fail from the batch's pieces.
void test_alpha(const Batch& batch, const Register& color);

void load_destination(const Batch& batch, Register& out);
void store_colors(const Batch& batch, const Register& color);

RC_SIMD_END
