#include "raster/simd/output.h"

#include "raster/simd/color.h"
#include "raster/simd/depth_stencil.h"

RC_SIMD_BEGIN
namespace {

template <class Pieces>
RC_INLINE Int load_pixels(const Tile& tile, Pieces pieces) {
  return as<Int>(
      pieces.at([&](Block block) RC_LAMBDA { return &tile.color[block.first_pixel()]; }));
}

void store_blocks(const Batch& batch, const Register& color, Int channels) {
  Tile& tile = batch.tile;
  for_each_part_of_block(batch, [&](std::ptrdiff_t i, PartOfBlock part) RC_LAMBDA {
    const Int before = load_pixels(tile, part);
    const Int after = select_bits(channels, to_rgba8(load_color(color, i)), before);
    store(select(mask_of(part.block.mask() >> part.first), after, before),
          &tile.color[part.block.first_pixel() + part.first]);
  });
}

// One quad after another, since several may lie on the same pixels.
void store_quads(const Batch& batch, const Register& color, std::int32_t channels) {
  Tile& tile = batch.tile;
  Plane& packed = tile.scratch[0][0];
  for_each_few_quads(batch, [&](std::ptrdiff_t i, SomeQuads quads) RC_LAMBDA {
    const Int after = to_rgba8(load_color(color, i));
    // The channels that are kept are the same before and after any fragment of this draw.
    store(channels == ~0 ? after : select_bits(channels, after, load_pixels(tile, quads)), packed,
          i);
  });
  const float* next = packed.values.data();
  for (const Block quad : batch.pieces) {
    store_quad_where(quad.mask() >> quad.quad_offset(), next,
                     &tile.color[quad.first_pixel() + quad.quad_offset()]);
    next += 4;
  }
}

}  // namespace

// Both sides are rounded to the framebuffer's 8 bits first (OpenGL 1.5, section 4.1.4).
void test_alpha(const Batch& batch, const Register& color) {
  const AlphaTest test = *batch.plan.draw->ops.alpha_test;
  const int ref = rc::to_rgba8(vec4(test.ref)).a;
  Plane& alphas = batch.tile.scratch[0][0];
  const auto clear = [](Block& piece, unsigned bits) {
    piece = piece.with_mask(piece.mask() & ~bits);
  };
  for (int i = 0; i < batch.lane_count(); i += lanes) {
    const Float alpha = high_half(to_8_bits(load_color(color, i).ga));
    store(alpha, alphas, i);
    const unsigned failed = bits_of(!compare(test.func, alpha, to_float(ref)));
    if (batch.is_one_triangle) {
      clear(batch.pieces[i / block_pixels], failed << i % block_pixels);
      continue;
    }
    for (int q = 0; q < quads_per_vector; ++q) {
      Block& quad = batch.pieces[i / 4 + q];
      clear(quad, failed >> 4 * q << quad.quad_offset());
    }
  }
  if (Probe* probe = batch.job.probe) {
    probe->record_alpha_test(static_cast<int>(alphas.values[probe->lane()]), ref,
                             batch.pieces[0].mask());
  }
}

void load_destination(const Batch& batch, Register& out) {
  const Tile& tile = batch.tile;
  const auto unpack = [&](std::ptrdiff_t i, auto pieces)
                          RC_LAMBDA { store(from_rgba8(load_pixels(tile, pieces)), out, i); };
  batch.is_one_triangle ? for_each_part_of_block(batch, unpack) : for_each_few_quads(batch, unpack);
}

void store_colors(const Batch& batch, const Register& color) {
  const auto channels = static_cast<std::int32_t>(
      std::bit_cast<std::uint32_t>(batch.plan.draw->ops.color_mask) * 0xFF);
  batch.is_one_triangle ? store_blocks(batch, color, channels)
                        : store_quads(batch, color, channels);
}

RC_SIMD_END
