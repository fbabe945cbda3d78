#pragma once

#include "raster/simd/batch.h"

RC_SIMD_BEGIN

// The weights of vertices 1 and 2. Attributes are read straight from the vertices with these, so
// a triangle needs no setup for each.
void find_barycentrics(const Batch& batch, Register& out);

void interpolate(const Batch& batch, const Stage& stage, const Register& weights, Register& out);
void interpolate_colors(const Batch& batch, const Stage& stage, const Register& weights,
                        Register& out);

// Reverses the normals of back faces.
void face_viewer(const Batch& batch, const Register& normal, Register& out);

RC_SIMD_END
