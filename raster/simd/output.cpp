#include "raster/simd/output.h"

#include <span>

#include "raster/simd/color.h"
#include "raster/simd/depth_stencil.h"

RC_SIMD_BEGIN
namespace {

// For the vector that starts at lane `i` of the batch.
RC_INLINE Int load_pixels(const Batch& batch, int i) {
  const std::uint32_t* pixels = batch.tile.color.data();
  if (batch.is_one_triangle) {
    return load<Int>(pixels + batch.blocks[i / block_pixels].first_pixel + i % block_pixels);
  }
  return load_quads<Int>([&](int q)
                             RC_LAMBDA { return pixels + batch.quads[i / 4 + q].first_pixel; });
}

void store_blocks(const Batch& batch, const Register& color, std::uint32_t channels) {
  std::uint32_t* pixels = batch.tile.color.data();
  for (int b = 0, count = batch.block_count; b < count; ++b) {
    const Block block = batch.blocks[b];
    for (int i = 0; i < block_pixels; i += lanes) {
      std::uint32_t* to = pixels + block.first_pixel + i;
      const Int before = load<Int>(to);
      const Int after = select_bits(static_cast<std::int32_t>(channels),
                                    to_rgba8(load_color(color, b * block_pixels + i)), before);
      store(select(mask_of(block.mask >> i), after, before), to);
    }
  }
}

// One quad after another, since several may lie on the same pixels.
void store_quads(const Batch& batch, const Register& color, std::uint32_t channels) {
  Plane& packed = batch.tile.scratch[0][0];
  for (int i = 0, count = batch.count; i < count; i += lanes) {
    Int after = to_rgba8(load_color(color, i));
    // The channels that are kept are the same before and after any fragment of this draw.
    if (~channels != 0)
      after = select_bits(static_cast<std::int32_t>(channels), after, load_pixels(batch, i));
    store(after, packed, i);
  }
  std::uint32_t* pixels = batch.tile.color.data();
  for (int q = 0, count = batch.quad_count; q < count; ++q) {
    const Quad quad = batch.quads[q];
    store_quad_where(batch.blocks[quad.block].mask >> quad.offset_in_block(), &packed.values[4 * q],
                     pixels + quad.first_pixel);
  }
}

}  // namespace

// Both sides are rounded to the framebuffer's 8 bits first (OpenGL 1.5, section 4.1.4).
void test_alpha(Batch& batch, const Register& color) {
  const AlphaTest test = *batch.plan.draw->ops.alpha_test;
  const int ref = rc::to_rgba8(vec4(test.ref)).a;
  Plane& alphas = batch.tile.scratch[0][0];
  for (int i = 0; i < batch.count; i += lanes) {
    const Float alpha = high_half(to_8_bits(load_color(color, i).ga));
    store(alpha, alphas, i);
    const unsigned failed = bits_of(!compare(test.func, alpha, to_float(ref)));
    if (batch.is_one_triangle) {
      batch.blocks[i / block_pixels].mask &= ~(failed << i % block_pixels);
      continue;
    }
    for (int q = 0; q < quads_per_vector; ++q) {
      const Quad quad = batch.quads[i / 4 + q];
      batch.blocks[quad.block].mask &= ~((failed >> 4 * q & 0xF) << quad.offset_in_block());
    }
  }
  if (Probe* probe = batch.probe) {
    probe->record_alpha_test(static_cast<int>(alphas.values[probe->lane()]), ref,
                             batch.blocks[0].mask);
  }
}

void test_depth_stencil_late(Batch& batch) {
  const Tests tests{batch.plan.draw->ops.stencil, batch.plan.draw->ops.depth};
  Plane& depths = batch.tile.scratch[0][0];
  for (Block& block : std::span(batch.blocks.data(), batch.block_count)) {
    const DepthPlane plane(batch.tile.queue.setups[block.setup]);
    unsigned stencil_passed = 0;
    unsigned passed = 0;
    for (int i = 0; i < block_pixels; i += lanes) {
      const Float depth = plane.at(block.column, block.row, i);
      store(depth, depths, i);
      const TestResults results = test_depth_stencil(tests, depth, mask_of(block.mask >> i),
                                                     batch.tile, block.first_pixel + i);
      stencil_passed |= bits_of(results.stencil_passed) << i;
      passed |= bits_of(results.passed) << i;
    }
    block.mask = passed;
    if (Probe* probe = batch.probe) {
      probe->record_depth_stencil(depths.values[probe->lane()], stencil_passed, passed);
    }
  }
}

void load_destination(const Batch& batch, Register& out) {
  for (int i = 0, count = batch.count; i < count; i += lanes)
    store(from_rgba8(load_pixels(batch, i)), out, i);
}

void store_colors(const Batch& batch, const Register& color) {
  const auto channels = std::bit_cast<std::uint32_t>(batch.plan.draw->ops.color_mask) * 0xFF;
  if (batch.is_one_triangle) {
    store_blocks(batch, color, channels);
  } else {
    store_quads(batch, color, channels);
  }
}

RC_SIMD_END
