// Colour attachments of any format but rgba8, by the table of formats and in floats.
#include "raster/simd/channels.h"
#include "raster/simd/stages/stages.h"

RC_SIMD_BEGIN
namespace {

// Where the words of a batch's fragments lie.
struct AttachmentWords {
  const FragmentBatch& batch;
  const FormatLayout& layout;
  std::uint32_t* tile;
  std::uint32_t channels;  // a byte for each that is written
  int words;

  AttachmentWords(const FragmentBatch& its_batch, int attachment)
      : batch(its_batch),
        layout(layout_of(batch.job.pass.colors[attachment].format)),
        tile(batch.tile.colors[attachment]),
        channels(batch.state.writes.channels[attachment]),
        words(layout.words()) {}

  std::uint32_t* first_of(int sample, int word) const {
    return tile + (sample * words + word) * block_pixels;
  }

  void read(int sample, int word, Plane& out) const {
    const std::uint32_t* first = first_of(sample, word);
    const int per_pixel = batch.job.pass.samples * words;
    const auto copy = [&](std::ptrdiff_t i, auto pieces) RC_LAMBDA {
      store(
          pieces.at([&](Block block) RC_LAMBDA { return first + block.first_pixel() * per_pixel; }),
          out, i);
    };
    batch.is_one_primitive ? for_each_part_of_block(batch, copy) : for_each_few_quads(batch, copy);
  }

  void write(int sample, int word, const Plane& in) const {
    const Queue& queue = batch.tile.queue;
    const bool has_masks = batch.job.pass.has_sample_masks();
    std::uint32_t* first = first_of(sample, word);
    const int per_pixel = batch.job.pass.samples * words;
    if (batch.is_one_primitive) {
      return for_each_part_of_block(batch, [&](std::ptrdiff_t i, PartOfBlock part) RC_LAMBDA {
        store_where(queue.samples_of(part.block, has_masks) >> (sample * block_pixels + part.first),
                    load<Int>(in, i), first + part.block.first_pixel() * per_pixel + part.first);
      });
    }
    // One quad after another, since several may lie on the same pixels.
    const float* next = in.values.data();
    for (const Block quad : batch.pieces) {
      store_quad_where(
          queue.samples_of(quad, has_masks) >> (sample * block_pixels + quad.quad_offset()), next,
          first + quad.first_pixel() * per_pixel + quad.quad_offset());
      next += 4;
    }
  }

  // The bits of a word that belong to the channels that are written, or to those that are not.
  std::uint32_t bits_of(int word, bool are_written) const {
    std::uint32_t bits = 0;
    for (int c = 0; c < layout.channels; ++c) {
      if (layout.word_of(c) == word && ((channels >> 8 * c & 1) != 0) == are_written)
        bits |= layout.mask_of(c) << layout.shift_of(c);
    }
    return bits;
  }

  // pack(word, plane) makes each word that has a channel to write.
  template <class Pack>
  void write_all(LogicOp op, const Pack& pack) const {
    const int count = batch.lane_count();
    for (int word = 0; word < words; ++word) {
      const auto written = static_cast<std::int32_t>(bits_of(word, true));
      if (written == 0) continue;
      const bool merges = op != LogicOp::copy || bits_of(word, false) != 0;
      Plane packed, merged;
      pack(word, packed);
      for (int sample = batch.first_sample; sample <= batch.last_sample; ++sample) {
        if (merges) read(sample, word, merged);
        for (int i = 0; merges && i < count; i += lanes) {
          const Int old = load<Int>(merged, i);
          store(select_bits(written, logic_op(op, load<Int>(packed, i), old), old), merged, i);
        }
        write(sample, word, merges ? merged : packed);
      }
    }
  }
};

// Table 4.2, for one channel.
struct Weigher {
  const FloatBlendInputs& in;
  vec4 constant;
  int count;
  int c;

  // The product, in `scratch` if it takes any work. A factor of 0 also hides an infinity.
  const Plane& weigh(const Plane& value, BlendFactor factor, bool is_second, Plane& scratch) const {
    const auto by = [&](const auto& weight) RC_LAMBDA -> const Plane& {
      for (int i = 0; i < count; i += lanes) store(load(value, i) * weight(i), scratch, i);
      return scratch;
    };
    const auto by_plane = [&](const Plane& plane) -> const Plane& {
      return by([&](int i) RC_LAMBDA { return load(plane, i); });
    };
    const auto by_rest_of = [&](const Plane& plane) -> const Plane& {
      return by([&](int i) RC_LAMBDA { return 1.0F - load(plane, i); });
    };
    const auto by_number = [&](float number) -> const Plane& {
      return by([=](int) RC_LAMBDA { return Float(number); });
    };
    const Register& source = is_second ? in.second_source : in.source;
    switch (factor) {
      case BlendFactor::zero: fill_plane(scratch, count, 0.0F); return scratch;
      case BlendFactor::one: return value;
      case BlendFactor::src_color: return by_plane(source[c]);
      case BlendFactor::one_minus_src_color: return by_rest_of(source[c]);
      case BlendFactor::dst_color: return by_plane(in.destination[c]);
      case BlendFactor::one_minus_dst_color: return by_rest_of(in.destination[c]);
      case BlendFactor::src_alpha: return by_plane(source[3]);
      case BlendFactor::one_minus_src_alpha: return by_rest_of(source[3]);
      case BlendFactor::dst_alpha: return by_plane(in.destination[3]);
      case BlendFactor::one_minus_dst_alpha: return by_rest_of(in.destination[3]);
      case BlendFactor::constant_color: return by_number(constant[c]);
      case BlendFactor::one_minus_constant_color: return by_number(1 - constant[c]);
      case BlendFactor::constant_alpha: return by_number(constant.a);
      case BlendFactor::one_minus_constant_alpha: return by_number(1 - constant.a);
      case BlendFactor::src_alpha_saturate: break;
    }
    if (c == 3) return value;
    return by([&](int i) RC_LAMBDA {
      const Float room = 1.0F - load(in.destination[3], i);
      return select(room < load(source[3], i), room, load(source[3], i));
    });
  }
};

// Table 4.1. Either operand may be NaN, which rules out min() and max().
void apply_equation(BlendEquation equation, const Plane& source, const Plane& destination,
                    int count, Plane& out) {
  const auto loop = [&](const auto& f) RC_LAMBDA {
    for (int i = 0; i < count; i += lanes) store(f(load(source, i), load(destination, i)), out, i);
  };
  switch (equation) {
    case BlendEquation::func_add: return loop([](Float s, Float d) RC_LAMBDA { return s + d; });
    case BlendEquation::func_subtract:
      return loop([](Float s, Float d) RC_LAMBDA { return s - d; });
    case BlendEquation::func_reverse_subtract:
      return loop([](Float s, Float d) RC_LAMBDA { return d - s; });
    case BlendEquation::min:
      return loop([](Float s, Float d) RC_LAMBDA { return select(s < d, s, d); });
    case BlendEquation::max:
      return loop([](Float s, Float d) RC_LAMBDA { return select(s > d, s, d); });
  }
}

}  // namespace

void load_floats(const FragmentBatch& batch, int attachment, Register& out) {
  const AttachmentWords words(batch, attachment);
  const FormatLayout& layout = words.layout;
  const int count = batch.lane_count();
  Plane packed;
  for (int c = 0; c < layout.channels; ++c) {
    const bool is_whole_word = layout.bits[c] == 32;
    if (layout.shift_of(c) == 0)
      words.read(batch.first_sample, layout.word_of(c), is_whole_word ? out[c] : packed);
    if (is_whole_word) continue;
    with_decoder(layout, c, [&](const auto& decode) RC_LAMBDA {
      for (int i = 0; i < count; i += lanes) store(decode(load<Int>(packed, i)), out[c], i);
    });
  }
  for (int c = layout.channels; c < 4; ++c) fill_plane(out[c], count, c == 3 ? 1.0F : 0.0F);
}

void clamp_floats(const Register& in, bool is_signed, int count, Register& out) {
  const Float least = is_signed ? -1.0F : 0.0F;
  for (int c = 0; c < 4; ++c) {
    for (int i = 0; i < count; i += lanes) store(clamp(load(in[c], i), least, 1.0F), out[c], i);
  }
}

void blend_floats(const FragmentBatch& batch, int attachment, const FloatBlendInputs& in,
                  Register& out) {
  const Blend& blend = batch.state.writes.blends[attachment];
  const std::uint32_t channels = batch.state.writes.channels[attachment];
  const int count = batch.lane_count();
  for (int c = 0; c < layout_of(batch.job.pass.colors[attachment].format).channels; ++c) {
    if ((channels >> 8 * c & 1) == 0) continue;
    const BlendEquation equation =
        c < 3 ? blend.equation : blend.alpha_equation.value_or(blend.equation);
    if (equation == BlendEquation::min || equation == BlendEquation::max) {
      apply_equation(equation, in.source[c], in.destination[c], count, out[c]);
      continue;
    }
    const Weigher weigher{in, blend.color, count, c};
    const int first = c < 3 ? 0 : 2;
    Plane scratch;
    const Plane& source = weigher.weigh(in.source[c], c < 3 ? blend.src : blend.src_alpha,
                                        blend.reads_second_source[first], out[c]);
    const Plane& destination = weigher.weigh(in.destination[c], c < 3 ? blend.dst : blend.dst_alpha,
                                             blend.reads_second_source[first + 1], scratch);
    apply_equation(equation, source, destination, count, out[c]);
  }
}

void store_channels(const FragmentBatch& batch, int attachment, LogicOp op,
                    const Register& values) {
  const AttachmentWords words(batch, attachment);
  const FormatLayout& layout = words.layout;
  const int count = batch.lane_count();
  words.write_all(op, [&](int word, Plane& packed) {
    bool is_first = true;
    for (int c = 0; c < layout.channels; ++c) {
      if (layout.word_of(c) != word || (words.channels >> 8 * c & 1) == 0) continue;
      const int shift = layout.shift_of(c);
      with_encoder(layout, c, [&](const auto& encode) RC_LAMBDA {
        for (int i = 0; i < count; i += lanes) {
          const Int bits = encode(load(values[c], i)) << shift;
          store(is_first ? bits : bits | load<Int>(packed, i), packed, i);
        }
      });
      is_first = false;
    }
  });
}

void store_clear_value(const FragmentBatch& batch, int attachment) {
  const PackedSample& value = batch.state.writes.clear_values[attachment];
  AttachmentWords(batch, attachment).write_all(LogicOp::copy, [&](int word, Plane& packed) {
    fill_plane(packed, batch.lane_count(), as<Float>(Int(static_cast<std::int32_t>(value[word]))));
  });
}

RC_SIMD_END
