// Vector algebra, and the approximations that stand in for the C library's functions.
#pragma once

#include "raster/layout.h"
#include "raster/registers.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

// Keeps a square root, logarithm or quotient finite where its argument could be zero.
inline constexpr float tiny = 1e-36F;

// For x >= tiny, within 7e-7. The bits give a first guess, which two steps of Newton's method
// refine; the first has its constants tuned to the guess. A root and a division are slower.
RC_INLINE Float inverse_sqrt(Float x) {
  Float y = as<Float>(0x5F1FFFF9 - (as<Int>(x) >> 1));
  y = (0.703952253F * y) * (2.38924456F - x * y * y);
  return y * (1.5F - (0.5F * x) * y * y);
}

// For x >= tiny, with a relative error within 1e-5 even near 1, where a highlight needs it.
RC_INLINE Float log2(Float x) {
  constexpr int root_half = 0x3F3504F3;
  const Int exponent = (as<Int>(x) - root_half) >> 23;
  const Float f = as<Float>(as<Int>(x) - (exponent << 23)) - 1.0F;  // from -0.293 to 0.414
  const Float f2 = f * f;
  const Float series =
      (1.44270044F - 0.721195752F * f) +
      f2 * ((0.479925573F - 0.366925771F * f) + f2 * (0.316898187F - 0.202289264F * f));
  return to_float(exponent) + f * series;
}

// For x <= most, within 1e-5. It stops at 2^-40, since arithmetic on subnormal numbers is slow.
RC_INLINE Float exp2(Float x, float most = 0) {
  constexpr float rounder = 0x1.8p23F;
  x = clamp(x, -40.0F, most);
  const Float shifted = x + rounder;
  const Float f = x - (shifted - rounder);  // from -0.5 to 0.5
  const Float series =
      (0.693136734F + 0.240225301F * f) + f * f * (0.0558382829F + 0.00965671029F * f);
  return as<Float>(as<Int>(1.0F + f * series) + (as<Int>(shifted) << 23));
}

// max(0, x)^n up to 2^most, with 0^0 = 1.
RC_INLINE Float power(Float x, Float n, float most = 0) {
  return exp2(n * select(x > tiny, log2(max(x, tiny)), -1e30F), most);
}

struct Vec3 {
  Float x, y, z;
};

RC_INLINE Vec3 broadcast(const vec3& v) { return {v.x, v.y, v.z}; }
RC_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
RC_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
RC_INLINE Vec3 operator*(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
RC_INLINE Vec3 operator*(const Vec3& a, Float s) { return {a.x * s, a.y * s, a.z * s}; }
RC_INLINE Float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
RC_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The zero vector stays zero.
RC_INLINE Vec3 normalize(const Vec3& v) { return v * inverse_sqrt(max(dot(v, v), tiny)); }

RC_INLINE Float distance_to(const vec4& plane, const Vec3& p) {
  return dot(broadcast(plane), p) + plane.w;
}
RC_INLINE vec4 row_of(const mat4& m, int row) {
  return {m[0][row], m[1][row], m[2][row], m[3][row]};
}
RC_INLINE Vec3 operator*(const mat3& m, const Vec3& v) {
  return broadcast(m[0]) * v.x + broadcast(m[1]) * v.y + broadcast(m[2]) * v.z;
}

// Homogeneous points.
RC_INLINE Float dot(const vec4& plane, const Words& p) {
  return plane.x * p.w0 + plane.y * p.w1 + plane.z * p.w2 + plane.w * p.w3;
}
RC_INLINE Words operator*(const mat4& m, const Words& p) {
  return {dot(row_of(m, 0), p), dot(row_of(m, 1), p), dot(row_of(m, 2), p), dot(row_of(m, 3), p)};
}

// Division by tile_side as a multiplication by 2^22 / tile_side, rounded up, which is exact for any
// coordinate in a picture; and layout.h's column_offset() and row_offset().
RC_INLINE Int tile_of(Int pixel) { return (pixel * ((1 << 22) / tile_side + 1)) >> 22; }
RC_INLINE Int column_offsets(Int x) { return (x & -block_side) << 2 | (x & 2) << 1 | (x & 1); }
RC_INLINE Int row_offsets(Int y) {
  return (y & -block_side) * tile_side + ((y & 2) << 2 | (y & 1) << 1);
}

// Registers.
template <class Vector = Float>
RC_INLINE Vector load(const Plane& plane, std::ptrdiff_t i) {
  return load<Vector>(&plane.values[i]);
}
template <class Vector>
RC_INLINE void store(Vector value, Plane& plane, std::ptrdiff_t i) {
  store(value, &plane.values[i]);
}
inline void fill_plane(Plane& plane, int count, Float value) {
  for (int i = 0; i < count; i += lanes) store(value, plane, i);
}
RC_INLINE Vec3 load_vec3(const Register& from, std::ptrdiff_t i) {
  return {load(from[0], i), load(from[1], i), load(from[2], i)};
}
RC_INLINE void store(const Vec3& v, Register& to, std::ptrdiff_t i) {
  store(v.x, to[0], i);
  store(v.y, to[1], i);
  store(v.z, to[2], i);
}
RC_INLINE Words load_words(const Register& from, std::ptrdiff_t i) {
  return {load(from[0], i), load(from[1], i), load(from[2], i), load(from[3], i)};
}
RC_INLINE void store(const Words& v, Register& to, std::ptrdiff_t i) {
  store(Vec3{v.w0, v.w1, v.w2}, to, i);
  store(v.w3, to[3], i);
}

RC_SIMD_END
