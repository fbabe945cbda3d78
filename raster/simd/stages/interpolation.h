#pragma once

#include "raster/simd/stages/batch.h"

RC_SIMD_BEGIN

// The weights of vertices 1 and 2. Attributes are read straight from the vertices with these, so
// a triangle needs no setup for each.
void find_barycentrics(const FragmentBatch& batch, Register& out);

void interpolate(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                 Register& out);
void interpolate_colors(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                        Register& out);

void copy_flat_colors(const FragmentBatch& batch, const Stage& stage, Register& out);

// Gives white, with the share of each pixel that a smooth line or point covers for alpha.
void antialias(const FragmentBatch& batch, const Register& point_size, Register& out);

// Reverses the normals of back faces.
void face_viewer(const FragmentBatch& batch, const Register& normal, Register& out);

RC_SIMD_END
