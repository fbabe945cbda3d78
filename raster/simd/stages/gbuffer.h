#pragma once

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

// Writes these and the draw's id to the tile.
void store_gbuffer(const FragmentBatch& batch, const Register& normal, const Plane& eye_z);

// The same, straight from the varying in `slot`. The stores wait on the second-level cache, so
// interpolating between them costs next to nothing.
void interpolate_gbuffer(const FragmentBatch& batch, int slot, const Register& weights);

RC_SIMD_END
