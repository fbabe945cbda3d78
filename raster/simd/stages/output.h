// The stages that read and write the tile's colours and surfaces.
#pragma once

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

void load_destination(const FragmentBatch& batch, Register& out);
void store_colors(FragmentBatch batch, const Register& color);

// Each register is read only if its output is wanted.
void store_surfaces(const FragmentBatch& batch, const Register& position, const Register& normal);

RC_SIMD_END
