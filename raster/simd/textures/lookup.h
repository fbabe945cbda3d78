// A batch of lookups in one texture, for fixed function and for shaders alike.
#pragma once

#include <array>

#include "raster/plan/texture_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// Three planes, wherever they lie.
struct Coordinates {
  std::array<const Plane*, 3> planes;

  Coordinates(const Plane& s, const Plane& t, const Plane& r) : planes{&s, &t, &r} {}
  Coordinates(const Register& all) : Coordinates(all[0], all[1], all[2]) {}

  const Plane& operator[](int axis) const { return *planes[axis]; }
};

RC_INLINE Vec3 load_vec3(const Coordinates& from, std::ptrdiff_t i) {
  return {load(from[0], i), load(from[1], i), load(from[2], i)};
}

// The change in coordinates from one pixel to the next.
struct Gradients {
  Coordinates across, down;
};

struct Lookup {
  const TexturePlan& texture;
  Coordinates coordinates;  // s, t, and then r, or the number of a face or of a layer
  int count;
  bool has_lod_per_lane = false;  // and not for each quad

  // Only filter_floats() heeds these.
  const Plane* reference = nullptr;  // to compare depths with
  glm::ivec3 offset{0};              // in texels
  bool counts_texels = false;        // the coordinates do
};

RC_SIMD_END
