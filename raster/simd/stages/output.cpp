#include "raster/simd/stages/stages.h"

#include "raster/simd/color.h"

RC_SIMD_BEGIN
namespace {

template <class Pieces>
RC_INLINE Int load_colors(const std::uint32_t* colors, std::size_t samples, Pieces pieces) {
  return as<Int>(
      pieces.at([&](Block block) RC_LAMBDA { return colors + block.first_pixel() * samples; }));
}

RC_INLINE bool is_all_covered(const FragmentBatch& batch, bool has_masks) {
  SampleMasks common = ~SampleMasks{0};
  for (const Block block : batch.pieces) common &= batch.tile.queue.samples_of(block, has_masks);
  return common == (has_masks ? for_all_samples(0xFFFF) : 0xFFFF);
}

// Writes the bits `channels` of the colours to `count` samples, from the batch's first on.
template <int count>
RC_INLINE void store_samples(const FragmentBatch& batch, int attachment, std::int32_t channels,
                             const Register& color) {
  const Queue& queue = batch.tile.queue;
  const int samples = count > 1 ? count : batch.job.pass.samples;
  const bool has_masks = count > 1 || batch.job.pass.has_sample_masks();
  const int first_bit = batch.first_sample * block_pixels;
  std::uint32_t* const colors = batch.tile.colors[attachment] + first_bit;
  // The channels that are kept are the same before and after any fragment of this draw.
  const auto merged = [&](std::ptrdiff_t i, auto pieces) RC_LAMBDA {
    const Int packed = to_rgba8(load_color(color, i));
    return channels == ~0 ? packed
                          : select_bits(channels, packed, load_colors(colors, samples, pieces));
  };
  if (batch.is_one_primitive && channels == ~0 && is_all_covered(batch, has_masks)) {
    return for_each_part_of_block(batch, [&](std::ptrdiff_t i, PartOfBlock part) RC_LAMBDA {
      const Int words = to_rgba8(load_color(color, i));
      std::uint32_t* out = colors + part.block.first_pixel() * samples + part.first;
      for (int s = 0; s < count * block_pixels; s += block_pixels) store(words, out + s);
    });
  }
  if (batch.is_one_primitive) {
    return for_each_part_of_block(batch, [&](std::ptrdiff_t i, PartOfBlock part) RC_LAMBDA {
      const Int words = merged(i, part);
      const SampleMasks masks = queue.samples_of(part.block, has_masks) >> (first_bit + part.first);
      std::uint32_t* out = colors + part.block.first_pixel() * samples + part.first;
      for (int s = 0; s < count * block_pixels; s += block_pixels) {
        store_where(masks >> s, words, out + s);
      }
    });
  }
  Plane words;
  for_each_few_quads(batch, [&](std::ptrdiff_t i, SomeQuads quads)
                                RC_LAMBDA { store(merged(i, quads), words, i); });
  // One quad after another, since several may lie on the same pixels.
  const float* next = words.values.data();
  for (const Block quad : batch.pieces) {
    const SampleMasks masks = queue.samples_of(quad, has_masks) >> (first_bit + quad.quad_offset());
    std::uint32_t* out = colors + quad.first_pixel() * samples + quad.quad_offset();
    for (int s = 0; s < count * block_pixels; s += block_pixels) {
      store_quad_where(masks >> s, next, out + s);
    }
    next += 4;
  }
}

}  // namespace

void load_destination(const FragmentBatch& batch, int attachment, Register& out) {
  const std::uint32_t* colors = batch.tile.colors[attachment] + batch.first_sample * block_pixels;
  const int samples = batch.job.pass.samples;
  const auto unpack = [&](std::ptrdiff_t i, auto pieces) RC_LAMBDA {
    store(from_rgba8(load_colors(colors, samples, pieces)), out, i);
  };
  batch.is_one_primitive ? for_each_part_of_block(batch, unpack)
                         : for_each_few_quads(batch, unpack);
}

void store_colors(FragmentBatch batch, int attachment, const Register& color) {
  const auto channels = static_cast<std::int32_t>(batch.state.writes.channels[attachment]);
  if (batch.last_sample > batch.first_sample && channels == ~0) {
    return store_samples<most_samples>(batch, attachment, ~0, color);
  }
  for (; batch.first_sample <= batch.last_sample; ++batch.first_sample) {
    store_samples<1>(batch, attachment, channels, color);
  }
}

RC_SIMD_END
