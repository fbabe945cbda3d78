#include "raster/simd/filtering.h"

RC_SIMD_BEGIN
namespace {

// Positions in a level count from its rim, in 256ths of a texel.
constexpr float texel_steps = 256;

// The rim does the rest of the work, and all of it for the last two modes.
RC_INLINE Float wrap(Wrap mode, Float s) {
  switch (mode) {
    case Wrap::repeat: return s - floor(s);
    case Wrap::mirrored_repeat: return abs(s - 2.0F * floor(0.5F * s + 0.5F));
    case Wrap::clamp: return clamp(s, 0.0F, 1.0F);
    case Wrap::clamp_to_edge:
    case Wrap::clamp_to_border: break;
  }
  return s;
}

template <bool is_linear>
RC_INLINE Int position_in_level(Wrap mode, Float s, Float size) {
  if constexpr (is_linear) {
    const Float steps = size * texel_steps;
    return round_to_low_bits(
        clamp(wrap(mode, s) * steps + texel_steps / 2, 0.0F, steps + texel_steps));
  }
  const float rim = mode == Wrap::clamp_to_border ? 1 : 0;
  const Float texel = clamp(floor(wrap(mode, s) * size), -rim, size + (rim - 1));
  return round_to_low_bits((texel + 1.0F) * texel_steps);
}

// The words of a MipLevel, from a quad that holds one.
RC_INLINE Words spread(Float level) {
  return {from_quad_lane<0>(level), from_quad_lane<1>(level), from_quad_lane<2>(level),
          from_quad_lane<3>(level)};
}

// level_at(i) gives the words of each lane's MipLevel.
template <bool is_linear, class LevelAt>
RC_INLINE void find_addresses(const Lookup lookup, const std::array<Wrap, 2> modes,
                              const LevelAt& level_at) {
  const bool is_cube_map = lookup.texture.is_cube_map;
  for (int i = 0; i < lookup.count; i += lanes) {
    const auto [width, height, first, pitch] = level_at(i);
    const Int u = position_in_level<is_linear>(modes[0], load(lookup.coordinates[0], i), width);
    const Int v = position_in_level<is_linear>(modes[1], load(lookup.coordinates[1], i), height);
    const Int column = as<Int>(pick_bytes<1, 2, -1, -1>(u));
    const Int row = as<Int>(pick_bytes<1, 2, -1, -1>(v));
    Int entry = as<Int>(first) + row * as<Int>(pitch) + column;
    if (is_cube_map) entry = entry + load<Int>(lookup.coordinates[2], i);
    store(entry, lookup.addresses[0], i);
    store(u, lookup.addresses[1], i);
    store(v, lookup.addresses[2], i);
  }
}

// The first step is exact, in 8.8 fixed point. The second's weights add up to 32896 / 65536, which
// also takes 255 * 256 to fixed_one.
RC_INLINE Color bilinear(const Words& footprint, Int u, Int v) {
  const Pair right = pick_bytes<0, -1, 0, -1>(u);
  const Pair left = 256 - right;
  const Pair upper = pick_bytes<0, 0, 0, 0>(v) >> 1;
  const Pair lower = 32896 - upper;
  const auto filter = [&](const auto& channels) RC_LAMBDA {
    const Pair lower_row = channels(footprint.w0) * left + channels(footprint.w2) * right;
    const Pair upper_row = channels(footprint.w1) * left + channels(footprint.w3) * right;
    return unsigned_multiply_high(lower_row, lower) + unsigned_multiply_high(upper_row, upper);
  };
  return {filter([](Float texel) RC_LAMBDA { return as<Pair>(texel) & 0xFF; }),
          filter([](Float texel) RC_LAMBDA { return as<Pair>(texel) >> 8; })};
}

// A lookup in a large texture would wait on memory for half its time. Within a triangle, the texels
// of the pixels further down can be guessed from the change between a block's top and bottom.
RC_INLINE void prefetch_rows_below(const TexelPair* pairs, const std::uint32_t* block) {
  constexpr int bottom_left = 10;
  const std::ptrdiff_t step = std::ptrdiff_t{block[bottom_left]} - block[0];
  for (int i = 3; i < block_pixels; i += 4) prefetch(pairs, block[i] + 3 * step);
}

template <bool is_linear>
void fetch_and_filter(const Lookup lookup, Register& out) {
  const TexelPair* pairs = lookup.texture.pairs.data();
  const Register& addresses = lookup.addresses;
  for (int i = 0; i < lookup.count; i += lanes) {
    const auto* entries = reinterpret_cast<const std::uint32_t*>(&addresses[0].values[i]);
    if (i % block_pixels == 0) prefetch_rows_below(pairs, entries);
    const Words footprint = load_records([&](int lane) RC_LAMBDA { return pairs + entries[lane]; });
    store(is_linear ? bilinear(footprint, load<Int>(addresses[1], i), load<Int>(addresses[2], i))
                    : from_rgba8(as<Int>(footprint.w0)),
          out, i);
  }
}

template <class LevelAt>
RC_INLINE void filter(const Lookup& lookup, bool is_linear, const LevelAt& level_at,
                      Register& out) {
  constexpr std::array repeating{Wrap::repeat, Wrap::repeat};
  const std::array<Wrap, 2> modes = lookup.texture.sampler.wrap;
  if (!is_linear) {
    find_addresses<false>(lookup, modes, level_at);
    return fetch_and_filter<false>(lookup, out);
  }
  if (modes == repeating) {  // as a constant, so that the usual case has no switch in its loop
    find_addresses<true>(lookup, repeating, level_at);
  } else {
    find_addresses<true>(lookup, modes, level_at);
  }
  fetch_and_filter<true>(lookup, out);
}

}  // namespace

void filter_level(const Lookup& lookup, bool is_linear, int level, Register& out) {
  const Float record = load_quads([&](int) RC_LAMBDA { return &lookup.texture.levels[level]; });
  const auto level_at = [&](int) RC_LAMBDA { return spread(record); };
  filter(lookup, is_linear, level_at, out);
}

void filter_levels(const Lookup& lookup, bool is_linear, const Plane& levels, Register& out) {
  const MipLevel* table = lookup.texture.levels.data();
  const auto* chosen = reinterpret_cast<const std::int32_t*>(levels.values.data());
  const auto level_at = [&](int i) RC_LAMBDA {
    if (lookup.texture.is_cube_map) {
      return load_records([&](int lane) RC_LAMBDA { return table + chosen[i + lane]; });
    }
    return spread(load_quads([&](int q) RC_LAMBDA { return table + chosen[i + 4 * q]; }));
  };
  filter(lookup, is_linear, level_at, out);
}

RC_SIMD_END
