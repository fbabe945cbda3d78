// The stages that read and write the tile's colours.
#pragma once

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

void load_destination(const FragmentBatch& batch, Register& out);
void store_colors(FragmentBatch batch, const Register& color);

RC_SIMD_END
