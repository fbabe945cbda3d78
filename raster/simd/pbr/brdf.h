// The terms of glTF 2.0, Appendix B, and of its extensions. Each D is without its 1 / pi, which the
// pi in a light's radiance cancels.
#pragma once

#include "raster/simd/functions.h"

RC_SIMD_BEGIN

RC_INLINE Float squared(Float x) { return x * x; }
RC_INLINE Float root(Float x) { return x * inverse_sqrt(max(x, tiny)); }
RC_INLINE Float largest(const Vec3& v) { return max(max(v.x, v.y), v.z); }
RC_INLINE Float least(const Vec3& v) { return min(min(v.x, v.y), v.z); }
RC_INLINE Vec3 grey(Float value) { return {value, value, value}; }
RC_INLINE Vec3 lerp(const Vec3& from, const Vec3& to, Float t) { return from + (to - from) * t; }

// Trowbridge and Reitz. 1 - (N.H)^2 would lose a sharp highlight to rounding, so N x H stands in.
RC_INLINE Float d_ggx(const Vec3& n, const Vec3& h, Float alpha2) {
  const Vec3 across = cross(n, h);
  const Float nh = dot(n, h);
  const Float spread = max(dot(across, across) + alpha2 * (nh * nh), 1e-12F);
  return alpha2 / (spread * spread);
}

// Smith's separable masking and shadowing, over 4 N.L N.V.
RC_INLINE Float v_smith(Float nl, Float nv, Float alpha2) {
  const auto one_way = [&](Float cosine) RC_LAMBDA {
    return cosine + root(alpha2 + (1.0F - alpha2) * (cosine * cosine));
  };
  return 1.0F / (one_way(nl) * one_way(nv));
}

// The same two with a roughness along the tangent and another across it (Burley, 2012; Heitz,
// 2014). Directions are in that tangent frame.
struct Alphas {
  Float along, across;
};

RC_INLINE Float d_ggx(const Vec3& h, Alphas alpha) {
  const Vec3 slopes{h.x / alpha.along, h.y / alpha.across, h.z};
  return 1.0F / (alpha.along * alpha.across * squared(max(dot(slopes, slopes), 1e-6F)));
}

RC_INLINE Float v_smith(const Vec3& l, const Vec3& v, Alphas alpha) {
  const auto one_way = [&](const Vec3& d) RC_LAMBDA {
    const Vec3 stretched{d.x * alpha.along, d.y * alpha.across, d.z};
    return d.z + root(dot(stretched, stretched));
  };
  return 1.0F / max(one_way(l) * one_way(v), 1e-12F);
}

// The share of the way from f0 to f90.
RC_INLINE Float f_schlick(Float cosine) {
  const Float x = max(1.0F - cosine, 1e-4F);  // any less, and the power would be subnormal
  return (x * x) * (x * x) * x;
}

// Estevez and Kulla's distribution of fibres.
RC_INLINE Float d_charlie(Float nh, Float alpha) {
  const Float sharpness = 1.0F / alpha;
  return (1.0F + 0.5F * sharpness) * power(1.0F - nh * nh, 0.5F * sharpness);
}

RC_INLINE Float v_ashikhmin(Float nl, Float nv) { return 0.25F / (nl + nv - nl * nv); }

// Khronos PBR Neutral: colours stay as they are up to the knee, and then roll off toward white.
RC_INLINE Vec3 tone_map_neutral(Vec3 color) {
  constexpr float knee = 0.76F;
  constexpr float headroom = 1 - knee;
  const Float low = min(least(color), 0.08F);
  color = color - grey(low - 6.25F * (low * low));
  const Float peak = max(largest(color), knee);
  const Float new_peak = 1.0F - (headroom * headroom) / (peak + (headroom - knee));
  const Float saturation = 1.0F / (0.15F * (peak - new_peak) + 1.0F);
  return lerp(grey(new_peak), color * (new_peak / peak), saturation);
}

RC_SIMD_END
