// Colour attachments of any format but rgba8, by the table of formats and in floats.
#include "raster/buffer.h"
#include "raster/simd/pbr/srgb.h"
#include "raster/simd/stages/stages.h"

RC_SIMD_BEGIN
namespace {

// Where the words of a batch's fragments lie.
struct AttachmentWords {
  const FormatLayout& layout;
  std::uint32_t* tile;
  int per_pixel;

  AttachmentWords(const FragmentBatch& batch, int attachment)
      : layout(layout_of(batch.job.pass.colors[attachment].buffer->format)),
        tile(batch.tile.colors[attachment]),
        per_pixel(batch.job.pass.samples * layout.words()) {}

  std::uint32_t* of(Block block, int sample, int word) const {
    return tile + block.first_pixel() * per_pixel + (sample * layout.words() + word) * block_pixels;
  }

  void read(const FragmentBatch& batch, int sample, int word, Plane& out) const {
    const auto copy = [&](std::ptrdiff_t i, auto pieces) RC_LAMBDA {
      store(pieces.at([&](Block block) RC_LAMBDA { return of(block, sample, word); }), out, i);
    };
    batch.is_one_primitive ? for_each_part_of_block(batch, copy) : for_each_few_quads(batch, copy);
  }

  // One quad after another, since several may lie on the same pixels.
  void write(const FragmentBatch& batch, int sample, int word, const Plane& words) const {
    const bool has_masks = batch.job.pass.has_sample_masks();
    for (int i = 0, count = batch.lane_count(); i < count; i += 4) {
      const Block piece = batch.pieces[batch.is_one_primitive ? i / block_pixels : i / 4];
      const int offset =
          batch.is_one_primitive ? i % block_pixels : static_cast<int>(piece.quad_offset());
      const SampleMasks masks = batch.tile.queue.samples_of(piece, has_masks);
      store_quad_where(masks >> (sample * block_pixels + offset), &words.values[i],
                       of(piece, sample, word) + offset);
    }
  }
};

RC_INLINE Int channel_bits(const FormatLayout& layout, int channel, Float value) {
  switch (layout.type_of(channel)) {
    case ChannelType::unorm:
      return round_to_int(clamp(value, 0.0F, 1.0F) * static_cast<float>(layout.mask()));
    case ChannelType::srgb: return round_to_int(encode_srgb(value) * 255.0F);
    case ChannelType::integer:
      if (layout.bits < 32) return min(as<Int>(value), static_cast<std::int32_t>(layout.mask()));
      break;
    case ChannelType::floating: break;
  }
  return as<Int>(value);
}

// Table 4.2, for one channel.
RC_INLINE Float blend_factor(BlendFactor factor, int c, const Register& source,
                             const Register& destination, const vec4& constant, int i) {
  switch (factor) {
    case BlendFactor::zero: return 0.0F;
    case BlendFactor::one: return 1.0F;
    case BlendFactor::src_color: return load(source[c], i);
    case BlendFactor::one_minus_src_color: return 1.0F - load(source[c], i);
    case BlendFactor::dst_color: return load(destination[c], i);
    case BlendFactor::one_minus_dst_color: return 1.0F - load(destination[c], i);
    case BlendFactor::src_alpha: return load(source[3], i);
    case BlendFactor::one_minus_src_alpha: return 1.0F - load(source[3], i);
    case BlendFactor::dst_alpha: return load(destination[3], i);
    case BlendFactor::one_minus_dst_alpha: return 1.0F - load(destination[3], i);
    case BlendFactor::constant_color: return constant[c];
    case BlendFactor::one_minus_constant_color: return 1 - constant[c];
    case BlendFactor::constant_alpha: return constant.a;
    case BlendFactor::one_minus_constant_alpha: return 1 - constant.a;
    case BlendFactor::src_alpha_saturate: break;
  }
  return c == 3 ? Float(1.0F) : min(1.0F - load(destination[3], i), load(source[3], i));
}

// Table 4.1.
RC_INLINE Float blended(BlendEquation equation, Float s, Float s_factor, Float d, Float d_factor) {
  switch (equation) {
    case BlendEquation::func_add: break;
    case BlendEquation::func_subtract: return s * s_factor - d * d_factor;
    case BlendEquation::func_reverse_subtract: return d * d_factor - s * s_factor;
    case BlendEquation::min: return min(d, s);
    case BlendEquation::max: return max(d, s);
  }
  return s * s_factor + d * d_factor;
}

}  // namespace

void load_floats(const FragmentBatch& batch, int attachment, Register& out) {
  const AttachmentWords words(batch, attachment);
  const FormatLayout& layout = words.layout;
  const int count = batch.lane_count();
  const float* levels = layout.type == ChannelType::srgb ? srgb_levels().data() : nullptr;
  for (int c = 0; c < layout.channels; ++c) {
    words.read(batch, batch.first_sample, layout.word_of(c), out[c]);
    for (int i = 0; layout.type != ChannelType::floating && i < count; i += lanes) {
      const Int bits =
          load<Int>(out[c], i) >> layout.shift_of(c) & static_cast<std::int32_t>(layout.mask());
      store(layout.type_of(c) == ChannelType::srgb
                ? gather<Float>(levels, bits)
                : to_float(bits) / static_cast<float>(layout.mask()),
            out[c], i);
    }
  }
  for (int c = layout.channels; c < 4; ++c) {
    for (int i = 0; i < count; i += lanes) store(Float(c == 3 ? 1.0F : 0.0F), out[c], i);
  }
}

void blend_floats(const Blend& blend, const Register& source, const Register& destination,
                  int count, Register& out) {
  for (int c = 0; c < 4; ++c) {
    const BlendEquation equation =
        c < 3 ? blend.equation : blend.alpha_equation.value_or(blend.equation);
    const BlendFactor src = c < 3 ? blend.src : blend.src_alpha;
    const BlendFactor dst = c < 3 ? blend.dst : blend.dst_alpha;
    for (int i = 0; i < count; i += lanes) {
      store(blended(equation, load(source[c], i),
                    blend_factor(src, c, source, destination, blend.color, i),
                    load(destination[c], i),
                    blend_factor(dst, c, source, destination, blend.color, i)),
            out[c], i);
    }
  }
}

void store_channels(const FragmentBatch& batch, int attachment, const Register& values) {
  const AttachmentWords words(batch, attachment);
  const FormatLayout& layout = words.layout;
  const int count = batch.lane_count();
  for (int sample = batch.first_sample; sample <= batch.last_sample; ++sample) {
    for (int word = 0; word < layout.words(); ++word) {
      Plane packed;
      words.read(batch, sample, word, packed);
      for (int c = 0; c < layout.channels; ++c) {
        if (layout.word_of(c) != word || (batch.state.channels >> 8 * c & 1) == 0) continue;
        const Int field = static_cast<std::int32_t>(layout.mask() << layout.shift_of(c));
        for (int i = 0; i < count; i += lanes) {
          const Int bits = channel_bits(layout, c, load(values[c], i)) << layout.shift_of(c);
          store(select_bits(field, bits, load<Int>(packed, i)), packed, i);
        }
      }
      words.write(batch, sample, word, packed);
    }
  }
}

RC_SIMD_END
