// The stages that read and write the tile's colours and surfaces.
#pragma once

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

void load_destination(const FragmentBatch& batch, Register& out);
void store_colors(FragmentBatch batch, const Register& color);

void store_surfaces(const FragmentBatch& batch, const Register& normal, const Plane& eye_z);

RC_SIMD_END
