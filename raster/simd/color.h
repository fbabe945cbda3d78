// Colours in 16-bit fixed point, two channels to a lane. Results are clamped to [0, 1].
#pragma once

#include <bit>

#include "raster/plan/uniforms.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

struct Color {
  Pair rb, ga;
};

RC_INLINE Color broadcast(FixedColor color) {
  const auto halves = std::bit_cast<std::array<std::int32_t, 2>>(color);
  return {as<Pair>(Int(halves[0])), as<Pair>(Int(halves[1]))};
}

// `which` is 0 for a register's first colour, and 1 for its second.
RC_INLINE Color load_color(const Register& from, std::ptrdiff_t i, int which = 0) {
  return {load<Pair>(from[2 * which], i), load<Pair>(from[2 * which + 1], i)};
}
RC_INLINE void store(Color color, Register& to, std::ptrdiff_t i, int which = 0) {
  store(color.rb, to[2 * which], i);
  store(color.ga, to[2 * which + 1], i);
}

// From floats.
RC_INLINE Int to_fixed(Float value) {
  return round_to_low_bits(clamp(value * float{fixed_one}, 0.0F, float{fixed_one}));
}
RC_INLINE Pair to_fixed_pair(Float low, Float high) {
  return as<Pair>((to_fixed(low) & 0xFFFF) | to_fixed(high) << 16);
}
RC_INLINE Pair to_fixed_twice(Float value) { return pick_bytes<0, 1, 0, 1>(to_fixed(value)); }
RC_INLINE Color to_color(const Vec3& rgb, Float alpha) {
  return {to_fixed_pair(rgb.x, rgb.z), to_fixed_pair(rgb.y, alpha)};
}

// To floats, still scaled by fixed_one.
RC_INLINE Float low_half(Pair pair) { return to_float(as<Int>(pair) & 0xFFFF); }
RC_INLINE Float high_half(Pair pair) { return to_float(as<Int>(pair) >> 16); }
RC_INLINE Vec3 scaled_rgb(Color c) { return {low_half(c.rb), low_half(c.ga), high_half(c.rb)}; }

// By division, so that 1 is exact.
RC_INLINE Words to_floats(Color c) {
  constexpr float one = fixed_one;
  return {low_half(c.rb) / one, low_half(c.ga) / one, high_half(c.rb) / one, high_half(c.ga) / one};
}

inline void clamp_colors(Register& floats, int count) {
  for (Plane& plane : floats) {
    for (int i = 0; i < count; i += lanes) store(clamp(load(plane, i), 0.0F, 1.0F), plane, i);
  }
}

// A byte b repeated in both halves of 16 bits is 257 b, and 257 b / 2 takes 255 to fixed_one.
RC_INLINE Color from_rgba8(Int pixels) {
  return {pick_bytes<0, 0, 2, 2>(pixels) >> 1, pick_bytes<1, 1, 3, 3>(pixels) >> 1};
}
RC_INLINE Pair to_8_bits(Pair channels) { return multiply_q15(channels, 255); }
RC_INLINE Int to_rgba8(Color c) { return as<Int>(to_8_bits(c.rb) | to_8_bits(c.ga) << 8); }

RC_INLINE Pair alpha_twice(Color c) { return pick_bytes<2, 3, 2, 3>(c.ga); }
RC_INLINE Pair mix(Pair from, Pair to, Pair weight) {
  return from + multiply_q15(to - from, weight);
}
RC_INLINE Color mix(Color from, Color to, Pair weight) {
  return {mix(from.rb, to.rb, weight), mix(from.ga, to.ga, weight)};
}

RC_SIMD_END
