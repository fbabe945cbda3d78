// The stages that have loops of their own, by their files. shader/operations.h says what they take
// and give.
#pragma once

#include "raster/simd/color.h"
#include "raster/simd/stages/batch.h"
#include "raster/simd/textures/sampling.h"

RC_SIMD_BEGIN

// interpolation.cpp

// The weights of vertices 1 and 2. Attributes are read straight from the vertices with these, so
// a triangle needs no setup for each.
void find_barycentrics(const FragmentBatch& batch, Register& out);

void interpolate(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                 Register& out);
void interpolate_colors(const FragmentBatch& batch, const Stage& stage, const Register& weights,
                        Register& out);

void copy_flat(const FragmentBatch& batch, const Stage& stage, Register& out);

// Gives white, with the share of each pixel that a smooth line or point covers for alpha.
void antialias(const FragmentBatch& batch, const Register& point_size, Register& out);

// Reverses the normals of back faces.
void face_viewer(const FragmentBatch& batch, const Register& normal, Register& out);

// lighting.cpp

struct LightingInputs {
  const Register& position;
  const Register& normal;         // of any length
  const Register& tint;           // read only if a colour is tracked
  const Register& smooth_normal;  // read only for shadows
};

// Gives the primary and the secondary colour. A probe is told each light's terms.
void light(const LightingPlan& plan, const LightingInputs& in, int count, Register& out,
           Probe* probe = nullptr);

// Takes a tangent-space normal from a texel into eye space.
void perturb_normal(const Register& normal, const Register& tangent, const Register& bitangent,
                    const Register& texel, bool flip_green, int count, Register& out);

// shadows.cpp

// The share of a light that reaches each position. `normal` may have any length, and either sign.
void find_visibility(const ShadowPlan& shadow, const Register& position, const Register& normal,
                     int count, Plane& out);

// discarding.cpp

void test_alpha(FragmentBatch batch, const Register& color);
void alpha_to_coverage(const FragmentBatch& batch, const Register& color);

void discard_unless(const FragmentBatch& batch, const Plane& is_kept);

// Those whose alpha is 0.
void discard_uncovered(const FragmentBatch& batch, const Register& coverage);

// output.cpp

void load_destination(const FragmentBatch& batch, int attachment, Register& out);
void store_colors(FragmentBatch batch, int attachment, const Register& color);

// formats.cpp

// Table 4.2, whose rows are in the order of their truth tables.
RC_INLINE Int logic_op(LogicOp op, Int source, Int destination) {
  const auto row = [&](int bit) RC_LAMBDA { return Int(-(static_cast<int>(op) >> bit & 1)); };
  return select_bits(source, select_bits(destination, row(0), row(1)),
                     select_bits(destination, row(2), row(3)));
}

struct FloatBlendInputs {
  const Register& source;
  const Register& destination;
  const Register& second_source;
};

void load_floats(const FragmentBatch& batch, int attachment, Register& out);
void clamp_floats(const Register& in, bool is_signed, int count, Register& out);
void blend_floats(const FragmentBatch& batch, int attachment, const FloatBlendInputs& in,
                  Register& out);
void store_channels(const FragmentBatch& batch, int attachment, LogicOp op, const Register& values);
void store_clear_value(const FragmentBatch& batch, int attachment);

// gbuffer.cpp

// Writes these and the draw's id to the tile.
void store_gbuffer(const FragmentBatch& batch, const Register& normal, const Plane& eye_z);

// The same, straight from the varying in `slot`. The stores wait on the second-level cache, so
// interpolating between them costs next to nothing.
void interpolate_gbuffer(const FragmentBatch& batch, int slot, const Register& weights);

// shaders/fragments.cpp

// The first leaves the shader's outputs in the tile's memory, where the others find them.
void shade_fragments(const FragmentBatch& batch, const Register& weights);
void take_shader_output(const FragmentBatch& batch, const Stage& stage, Register& out);
void discard_as_shaded(const FragmentBatch& batch);
void test_shader_depths(const FragmentBatch& batch);
void find_shader_eye(const FragmentBatch& batch, Register& out);

// pbr/material.cpp

void shade_pbr(const PbrPlan& plan, const Stage& stage, Register* registers, int count,
               Probe* probe);

RC_SIMD_END
