// The sRGB transfer function, by polynomials that are fitted to it.
#pragma once

#include "raster/simd/color.h"

RC_SIMD_BEGIN

// Within 0.2 of a level.
RC_INLINE Pair decode_srgb(Pair x) {
  constexpr auto fixed = [](double value) { return (static_cast<int>(value * 65536) + 1) / 2; };
  Pair curve = Pair(fixed(0.51576882)) - multiply_q15(x, fixed(0.10986669));
  curve = multiply_q15(curve, x) + fixed(0.56539688);
  curve = multiply_q15(curve, x) + fixed(0.02762162);
  curve = saturated_add(multiply_q15(curve, x), fixed(0.00107938));
  const Pair line = multiply_q15(x, fixed(1 / 12.92));
  const Pair is_dark = Pair(0) - ((x - fixed(0.04045)) >> 15);
  return as<Pair>(select_bits(as<Int>(is_dark), as<Int>(line), as<Int>(curve)));
}

// Alpha is linear already.
RC_INLINE Color decode_srgb(Color color) {
  const Int ga = select_bits(0xFFFF, as<Int>(decode_srgb(color.ga)), as<Int>(color.ga));
  return {decode_srgb(color.rb), as<Pair>(ga)};
}

// For a value from 0 to 1.
RC_INLINE Float decode_srgb(Float x) {
  return select(x > 0.04045F, power((x + 0.055F) * (1 / 1.055F), 2.4F), x * (1 / 12.92F));
}

// Within 0.2 of a level. Clamps to [0, 1].
RC_INLINE Float encode_srgb(Float linear) {
  constexpr float knee = 0.0031308F;
  const Float x = clamp(linear, knee, 1.0F);
  const Float root = x * inverse_sqrt(x);
  const Float fourth_root = root * inverse_sqrt(root);
  const Float curve =
      (0.29892371F * fourth_root - 0.07732595F) + (0.83433017F * root - 0.05666554F * x);
  return select(linear > knee, curve, max(linear, 0.0F) * 12.92F);
}

RC_INLINE Vec3 encode_srgb(const Vec3& c) {
  return {encode_srgb(c.x), encode_srgb(c.y), encode_srgb(c.z)};
}

RC_SIMD_END
