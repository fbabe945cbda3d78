// The stages that read and write the tile's colours and surfaces.
#pragma once

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

void load_destination(const FragmentBatch& batch, Register& out);
void store_colors(FragmentBatch batch, const Register& color);

void store_ids(const FragmentBatch& batch);
void store_distances(const FragmentBatch& batch, const Register& position);
void store_normals(const FragmentBatch& batch, const Register& normal);

RC_SIMD_END
