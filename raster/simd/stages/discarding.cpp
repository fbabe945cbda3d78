#include "raster/simd/stages/stages.h"

#include "raster/simd/color.h"
#include "raster/simd/comparison.h"

RC_SIMD_BEGIN
namespace {

// Calls visit(piece, its bits) for the lanes of the vector from `i` on that are in `lanes_mask`.
template <class Visit>
RC_INLINE void for_each_piece_in(const FragmentBatch& batch, int i, Mask chosen,
                                 const Visit& visit) {
  const unsigned bits = bits_of(chosen);
  if (batch.is_one_primitive)
    return visit(batch.pieces[i / block_pixels], bits << i % block_pixels);
  for (int q = 0; q < quads_per_vector; ++q) {
    Block& quad = batch.pieces[i / 4 + q];
    visit(quad, (bits >> 4 * q & 0xF) << quad.quad_offset());
  }
}

RC_INLINE void discard(const FragmentBatch& batch, int i, Mask failed) {
  for_each_piece_in(batch, i, failed, [](Block& piece, unsigned bits) RC_LAMBDA {
    piece = piece.with_mask(piece.mask() & ~bits);
  });
}

}  // namespace

// Both sides are rounded to the framebuffer's 8 bits first (OpenGL 1.5, section 4.1.4).
void test_alpha(const FragmentBatch batch, const Register& color) {
  const AlphaTest test = batch.state.uniforms.alpha_test;
  const int ref = rc::to_rgba8(vec4(test.ref)).a;
  const Comparison comparison(test.func);
  const auto alphas_at = [&](int i) RC_LAMBDA {
    return as<Int>(to_8_bits(load_color(color, i).ga)) >> 16;
  };
  for (int i = 0, count = batch.lane_count(); i < count; i += lanes) {
    discard(batch, i, !comparison.passes(alphas_at(i), ref));
  }
  if (Probe* probe = batch.job.probe) {
    probe->record_alpha_test(first_lane(alphas_at(probe->lane())), ref,
                             batch.pieces[0].mask() != 0);
  }
}

// Section 4.1.3, with no dither, as in llvmpipe.
void alpha_to_coverage(const FragmentBatch& batch, const Register& color) {
  SampleMasks* masks = batch.tile.queue.sample_masks.data();
  for (int i = 0; i < batch.lane_count(); i += lanes) {
    const Float alpha = high_half(load_color(color, i).ga);
    for (int s = 0; s < most_samples; ++s) {
      const Mask failed = alpha <= s * (fixed_one + 1.0F) / most_samples;
      for_each_piece_in(batch, i, failed, [&](Block piece, unsigned bits) RC_LAMBDA {
        masks[piece.sample_masks()] &= ~(SampleMasks{bits & piece.mask()} << s * block_pixels);
      });
    }
  }
}

void discard_unless(const FragmentBatch& batch, const Plane& is_kept) {
  for (int i = 0; i < batch.lane_count(); i += lanes) discard(batch, i, load<Int>(is_kept, i) == 0);
}

void discard_uncovered(const FragmentBatch& batch, const Register& coverage) {
  for (int i = 0; i < batch.lane_count(); i += lanes) {
    discard(batch, i, high_half(load_color(coverage, i).ga) == 0.0F);
  }
}

RC_SIMD_END
