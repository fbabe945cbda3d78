#include "raster/simd/textures/filtering.h"

#include "raster/simd/pbr/srgb.h"

RC_SIMD_BEGIN
namespace {

// Positions in a level count from its rim, in 256ths of a texel.
constexpr float texel_steps = 256;

// A texture up to this size stays in the second-level cache.
constexpr std::size_t cached_bytes = 256 << 10;

template <bool is_linear>
RC_INLINE Int position_in_level(Wrap mode, Float s, Float size) {
  if constexpr (is_linear) {
    const Float steps = size * texel_steps;
    const Float position = max(wrap(mode, s) * steps + texel_steps / 2, 0.0F);
    return round_to_low_bits(mode == Wrap::repeat ? position : min(position, steps + texel_steps));
  }
  const float rim = mode == Wrap::clamp_to_border ? 1 : 0;
  const Float texel = clamp(floor(wrap(mode, s) * size), -rim, size + (rim - 1));
  return as<Int>(texel * texel_steps + (texel_steps + 0x1p23F));  // as round_to_low_bits() does
}

// Each footprint's entry, and its position in the level.
struct Addresses {
  Plane entries, u, v;
};

// The words of a MipLevel, from a quad that holds one.
RC_INLINE Words spread(Float level) {
  return {from_quad_lane<0>(level), from_quad_lane<1>(level), from_quad_lane<2>(level),
          from_quad_lane<3>(level)};
}

// The words of each lane's record. Unless `is_per_lane`, a quad's first lane stands for all four.
template <class Record>
RC_INLINE Words records_of(const Record* table, const std::int32_t* chosen, bool is_per_lane) {
  if (is_per_lane) return load_records([&](int lane) RC_LAMBDA { return table + chosen[lane]; });
  return spread(load_quads([&](int q) RC_LAMBDA { return table + chosen[4 * q]; }));
}

// level_at(i) gives the words of each lane's MipLevel.
template <bool is_linear, class LevelAt>
RC_INLINE void find_addresses(const Lookup lookup, const std::array<Wrap, 2> modes,
                              const LevelAt& level_at, Addresses& out) {
  const bool has_layers = lookup.texture.layers > 1 && !lookup.texture.is_volume;
  const auto face_stride = static_cast<std::int32_t>(lookup.texture.store->face_stride);
  for (int i = 0; i < lookup.count; i += lanes) {
    const auto [width, height, first, pitch] = level_at(i);
    const Int u = position_in_level<is_linear>(modes[0], load(lookup.coordinates[0], i), width);
    const Int v = position_in_level<is_linear>(modes[1], load(lookup.coordinates[1], i), height);
    const Int column = as<Int>(pick_bytes<1, 2, -1, -1>(u));
    const Int row = as<Int>(pick_bytes<1, 2, -1, -1>(v));
    Int entry = as<Int>(first) + row * as<Int>(pitch) + column;
    if (has_layers) entry = entry + round_to_int(load(lookup.coordinates[2], i)) * face_stride;
    store(entry, out.entries, i);
    store(u, out.u, i);
    store(v, out.v, i);
  }
}

// Each row is mixed exactly, with weights that add up to 256, so white is 255 * 256. The rows are
// then mixed with weights that add up to 32896 / 65536, and 255 * 256 * 32896 / 65536 is fixed_one.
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

// Filtering must be done in linear light, so each of the four texels is decoded first.
RC_INLINE Color bilinear_srgb(const Words& footprint, Int u, Int v) {
  const auto texel = [](Float word) RC_LAMBDA { return decode_srgb(from_rgba8(as<Int>(word))); };
  const Pair right = pick_bytes<-1, 0, -1, 0>(u) >> 1;
  return mix(mix(texel(footprint.w0), texel(footprint.w2), right),
             mix(texel(footprint.w1), texel(footprint.w3), right),
             pick_bytes<-1, 0, -1, 0>(v) >> 1);
}

// `filter` takes a footprint and its position to a colour.
template <class Filter>
RC_INLINE void fetch_with(const Lookup lookup, const Addresses& at, Register& out,
                          const Filter& filter) {
  const TexelPair* pairs = lookup.texture.store->pairs.data();
  const bool is_large = lookup.texture.store->pairs.size() * sizeof *pairs > cached_bytes;
  const auto fetch = [&](std::ptrdiff_t i) RC_LAMBDA {
    const auto* entries = reinterpret_cast<const std::uint32_t*>(&at.entries.values[i]);
    if (is_large && i % block_pixels == 0) prefetch_rows_below(pairs, entries);
    return load_records([&](int lane) RC_LAMBDA { return pairs + entries[lane]; });
  };
  const auto finish = [&](const Words& footprint, std::ptrdiff_t i) RC_LAMBDA {
    store(filter(footprint, load<Int>(at.u, i), load<Int>(at.v, i)), out, i);
  };
  // A vector ahead, so that the loads overlap the arithmetic.
  Words footprint = fetch(0);
  for (std::ptrdiff_t i = lanes; i < lookup.count; i += lanes) {
    const Words next = fetch(i);
    finish(footprint, i - lanes);
    footprint = next;
  }
  finish(footprint, lookup.count - lanes);
}

void fetch_and_filter(const Lookup& lookup, bool is_linear, const Addresses& at, Register& out) {
  if (lookup.texture.is_srgb)
    return fetch_with(lookup, at, out, [](const Words& texels, Int u, Int v) RC_LAMBDA {
      return bilinear_srgb(texels, u, v);
    });
  if (is_linear)
    return fetch_with(lookup, at, out, [](const Words& texels, Int u, Int v) RC_LAMBDA {
      return bilinear(texels, u, v);
    });
  fetch_with(lookup, at, out, [](const Words& footprint, Int, Int) RC_LAMBDA {
    return from_rgba8(as<Int>(footprint.w0));
  });
}

template <bool is_linear, class LevelAt>
RC_INLINE void locate_with(const Lookup& lookup, const LevelAt& level_at, Addresses& out) {
  // As constants, so that the usual cases have no switch in their loops.
  constexpr std::array repeating{Wrap::repeat, Wrap::repeat};
  constexpr std::array clamping{Wrap::clamp_to_edge, Wrap::clamp_to_edge};
  const std::array<Wrap, 2> modes = lookup.texture.sampler.wrap;
  if (modes == repeating) return find_addresses<is_linear>(lookup, repeating, level_at, out);
  if (modes == clamping) return find_addresses<is_linear>(lookup, clamping, level_at, out);
  find_addresses<is_linear>(lookup, modes, level_at, out);
}

template <class LevelAt>
RC_INLINE void locate(const Lookup& lookup, bool is_linear, const LevelAt& level_at,
                      Addresses& out) {
  is_linear ? locate_with<true>(lookup, level_at, out) : locate_with<false>(lookup, level_at, out);
}

// Mixes the two slices of a 3D texture that r lies between.
void filter_slices(const Lookup& lookup, bool is_linear, const std::int32_t* levels, Addresses& at,
                   Register& out) {
  const Slices* table = lookup.texture.store->slices.data();
  const Wrap mode = lookup.texture.sampler.wrap_r;
  Plane next_entries, positions;
  for (int i = 0; i < lookup.count; i += lanes) {
    const Words slices = records_of(table, levels + i, lookup.has_lod_per_lane);
    const Float r = load(lookup.coordinates[2], i);
    const Int w = is_linear ? position_in_level<true>(mode, r, slices.w0)
                            : position_in_level<false>(mode, r, slices.w0);
    const Int entry =
        load<Int>(at.entries, i) + as<Int>(pick_bytes<1, 2, -1, -1>(w)) * as<Int>(slices.w1);
    store(entry, at.entries, i);
    store(entry + as<Int>(slices.w1), next_entries, i);
    store(w, positions, i);
  }
  fetch_and_filter(lookup, is_linear, at, out);
  if (!is_linear) return;
  Register next;
  at.entries = next_entries;
  fetch_and_filter(lookup, is_linear, at, next);
  for (int i = 0; i < lookup.count; i += lanes) {
    const Pair share = pick_bytes<-1, 0, -1, 0>(load<Int>(positions, i)) >> 1;
    store(mix(load_color(out, i), load_color(next, i), share), out, i);
  }
}

}  // namespace

void filter_level(const Lookup& lookup, bool is_linear, int level, Register& out) {
  lookup.texture.store->prepare(*lookup.texture.texels, level);
  if (lookup.texture.is_volume) {
    Plane levels;
    for (int i = 0; i < lookup.count; i += lanes) store(Int(level), levels, i);
    return filter_levels(lookup, is_linear, levels, out);
  }
  const Float record =
      load_quads([&](int) RC_LAMBDA { return &lookup.texture.store->levels[level]; });
  Addresses addresses;
  locate(
      lookup, is_linear, [&](int) RC_LAMBDA { return spread(record); }, addresses);
  fetch_and_filter(lookup, is_linear, addresses, out);
}

void filter_levels(const Lookup& lookup, bool is_linear, const Plane& levels, Register& out) {
  const MipLevel* table = lookup.texture.store->levels.data();
  const auto* chosen = reinterpret_cast<const std::int32_t*>(levels.values.data());
  const bool is_per_lane = lookup.has_lod_per_lane || lookup.texture.is_cube_map;
  const auto level_at = [&](int i) RC_LAMBDA { return records_of(table, chosen + i, is_per_lane); };
  Addresses addresses;
  locate(lookup, is_linear, level_at, addresses);
  if (lookup.texture.is_volume) return filter_slices(lookup, is_linear, chosen, addresses, out);
  fetch_and_filter(lookup, is_linear, addresses, out);
}

RC_SIMD_END
