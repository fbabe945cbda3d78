#include "raster/simd/stages/stages.h"

#include "raster/simd/color.h"
#include "raster/simd/comparison.h"

RC_SIMD_BEGIN
namespace {

// Calls visit(piece, the bits of its fragments for which chosen(first lane) holds).
template <class Chosen, class Visit>
RC_INLINE void for_each_choice(const FragmentBatch& batch, const Chosen& chosen,
                               const Visit& visit) {
  const bool is_one_primitive = batch.is_one_primitive;
  Block* piece = batch.pieces.data();
  for (int first = 0, count = batch.lane_count(); first < count; first += block_pixels) {
    unsigned bits = 0;
    for (int i = 0; i < block_pixels; i += lanes) bits |= bits_of(chosen(first + i)) << i;
    if (is_one_primitive) {
      visit(*piece++, bits);
      continue;
    }
    for (int q = 0; q < 4; ++q, ++piece)
      visit(*piece, (bits >> 4 * q & 0xF) << piece->quad_offset());
  }
}

template <class Kept>
RC_INLINE void keep_where(const FragmentBatch& batch, const Kept& kept) {
  for_each_choice(batch, kept, [](Block& piece, unsigned bits) RC_LAMBDA {
    piece = piece.with_mask(piece.mask() & bits);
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
  keep_where(batch, [&](int i) RC_LAMBDA { return comparison.passes(alphas_at(i), ref); });
  if (Probe* probe = batch.job.probe) {
    probe->record_alpha_test(first_lane(alphas_at(probe->lane())), ref,
                             batch.pieces[0].mask() != 0);
  }
}

// Section 4.1.3, with no dither, as in llvmpipe.
void alpha_to_coverage(const FragmentBatch& batch, const Register& color) {
  SampleMasks* masks = batch.tile.queue.sample_masks.data();
  for (int s = 0; s < most_samples; ++s) {
    const auto fails = [&](int i) RC_LAMBDA {
      return high_half(load_color(color, i).ga) <= s * (fixed_one + 1.0F) / most_samples;
    };
    for_each_choice(batch, fails, [&](Block piece, unsigned bits) RC_LAMBDA {
      masks[piece.sample_masks()] &= ~(SampleMasks{bits & piece.mask()} << s * block_pixels);
    });
  }
}

void discard_unless(const FragmentBatch& batch, const Plane& is_kept) {
  keep_where(batch, [&](int i) RC_LAMBDA { return !(load<Int>(is_kept, i) == 0); });
}

void discard_uncovered(const FragmentBatch& batch, const Register& coverage) {
  keep_where(batch, [&](int i) RC_LAMBDA { return high_half(load_color(coverage, i).ga) > 0.0F; });
}

RC_SIMD_END
