// Between the words of any format and what shaders work with: floats, or an integer format's
// integers. Each of these settles the format once, and then calls loop(convert).
#pragma once

#include "frame/format.h"
#include "raster/simd/pbr/srgb.h"

RC_SIMD_BEGIN

inline constexpr std::int32_t float_infinity = 0x7F80'0000;
inline constexpr std::int32_t small_float_rebias = (127 - 15) << 23;

RC_INLINE Mask is_nan(Float value) { return (as<Int>(value) & INT32_MAX) > float_infinity; }

// As rc::from_small_float(), but that a NaN keeps its payload.
RC_INLINE Float from_small_float(Int code, int bits) {
  const int mantissa_bits = mantissa_bits_of(bits);
  const Int size = (code & 0x7FFF) << (23 - mantissa_bits);
  const Int normal = size + small_float_rebias;
  const Int denormal = as<Int>(as<Float>(normal + (1 << 23)) - 0x1p-14F);
  const Int finite = select(size < (1 << 23), denormal, normal);
  return as<Float>(select(size < (0x1F << 23), finite, size | float_infinity) | (code & 0x8000)
                                                                                    << 16);
}

// As rc::to_small_float().
RC_INLINE Int to_small_float(Float value, int bits) {
  const int mantissa_bits = mantissa_bits_of(bits);
  const int dropped = 23 - mantissa_bits;
  const std::int32_t infinity = 0x1F << mantissa_bits;
  const Int size = bits == 16 ? as<Int>(value) & INT32_MAX : max(as<Int>(value), 0);
  // A sum with this has the denormals' step for its last bit.
  const Int aligner = (127 - 14 + dropped) << 23;
  const Int denormal = as<Int>(as<Float>(size) + as<Float>(aligner)) - aligner;
  const Int half_step = (size >> dropped & 1) + ((1 << (dropped - 1)) - 1);
  const Int normal = (size - small_float_rebias + half_step) >> dropped;
  const Int largest =
      bits == 16 ? Int(infinity) : select(size == float_infinity, Int(infinity), infinity - 1);
  const Int code = select(size < ((127 - 14) << 23), denormal, min(normal, largest));
  const Int sign = bits == 16 ? as<Int>(value) >> 16 & 0x8000 : Int(0);
  return select(is_nan(value), Int(infinity | 1 << (mantissa_bits - 1)), code | sign);
}

// convert(Int) takes the word that has the channel, and gives a Float.
template <class Loop>
RC_INLINE void with_decoder(const FormatLayout& layout, int channel, const Loop& loop) {
  const int bits = layout.bits[channel];
  const int shift = layout.shift_of(channel);
  if (bits == 32) return loop([](Int word) RC_LAMBDA { return as<Float>(word); });
  const auto mask = static_cast<std::int32_t>(layout.mask_of(channel));
  const auto code = [=](Int word) RC_LAMBDA { return word >> shift & mask; };
  const auto signed_code = [=](Int word)
                               RC_LAMBDA { return word << (32 - bits - shift) >> (32 - bits); };
  switch (layout.type_of(channel)) {
    case ChannelType::unorm:
      return loop([=](Int word)
                      RC_LAMBDA { return to_float(code(word)) / static_cast<float>(mask); });
    case ChannelType::snorm:
      return loop([=](Int word) RC_LAMBDA {
        return max(to_float(signed_code(word)) / static_cast<float>(mask >> 1), -1.0F);
      });
    case ChannelType::srgb:
      return loop([=, levels = srgb_levels().data()](Int word)
                      RC_LAMBDA { return gather<Float>(levels, code(word)); });
    case ChannelType::floating:
      return loop([=](Int word) RC_LAMBDA { return from_small_float(code(word), bits); });
    case ChannelType::shared_exponent:
      return loop([=](Int word) RC_LAMBDA {
        return to_float(code(word)) *
               as<Float>(((word >> 3 * bits & 0x1F) + (127 - 15 - bits)) << 23);
      });
    case ChannelType::uint: return loop([=](Int word) RC_LAMBDA { return as<Float>(code(word)); });
    case ChannelType::sint:
      return loop([=](Int word) RC_LAMBDA { return as<Float>(signed_code(word)); });
  }
}

// convert(Float) gives an Int, with the channel in its lowest bits and nothing above. No attachment
// has a shared exponent.
template <class Loop>
RC_INLINE void with_encoder(const FormatLayout& layout, int channel, const Loop& loop) {
  const int bits = layout.bits[channel];
  const auto mask = static_cast<std::int32_t>(layout.mask_of(channel));
  if (bits == 32 && layout.is_integer()) return loop([](Float x) RC_LAMBDA { return as<Int>(x); });
  if (bits == 32) {
    return loop([](Float x)
                    RC_LAMBDA { return select(is_nan(x), Int(canonical_nan), as<Int>(x)); });
  }
  switch (layout.type_of(channel)) {
    case ChannelType::unorm:
      return loop([=](Float x) RC_LAMBDA {
        return round_to_int(clamp(x, 0.0F, 1.0F) * static_cast<float>(mask));
      });
    case ChannelType::snorm:
      return loop([=](Float x) RC_LAMBDA {
        const Float held = clamp(or_zero(!is_nan(x), x), -1.0F, 1.0F);
        return round_to_int(held * static_cast<float>(mask >> 1)) & mask;
      });
    case ChannelType::srgb:
      return loop([](Float x) RC_LAMBDA { return round_to_int(encode_srgb(x) * 255.0F); });
    case ChannelType::floating:
    case ChannelType::shared_exponent:
      return loop([=](Float x) RC_LAMBDA { return to_small_float(x, bits); });
    case ChannelType::uint:
      return loop([=](Float x) RC_LAMBDA {
        return select(as<Int>(x) < 0, Int(mask), min(as<Int>(x), mask));
      });
    case ChannelType::sint:
      return loop([=](Float x)
                      RC_LAMBDA { return min(max(as<Int>(x), ~(mask >> 1)), mask >> 1) & mask; });
  }
}

RC_SIMD_END
