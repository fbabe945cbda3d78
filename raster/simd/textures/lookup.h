// A batch of lookups in one texture, for fixed function and for shaders alike.
#pragma once

#include <array>

#include "raster/plan/textures/texture_plan.h"
#include "raster/simd/functions.h"

RC_SIMD_BEGIN

// Three planes, wherever they lie.
struct Coordinates {
  std::array<const Plane*, 3> planes;

  Coordinates(const Plane& s, const Plane& t, const Plane& r) : planes{&s, &t, &r} {}
  Coordinates(const Register& all) : Coordinates(all[0], all[1], all[2]) {}

  const Plane& operator[](int axis) const { return *planes[axis]; }
};

// Where a lookup's results go. Those that nothing needs are null.
struct Channels {
  std::array<Plane*, 4> planes{};

  Channels() = default;
  Channels(Register& all) : planes{&all[0], &all[1], &all[2], &all[3]} {}
};

RC_INLINE Vec3 load_vec3(const Coordinates& from, std::ptrdiff_t i) {
  return {load(from[0], i), load(from[1], i), load(from[2], i)};
}

// Sets each vector of a plane to value_at(its first lane).
template <class ValueAt>
RC_INLINE void compute_plane(Plane& plane, int count, const ValueAt& value_at) {
  for (int i = 0; i < count; i += lanes) store(value_at(i), plane, i);
}

// Each channel that is needed gets what its swizzle picks: 0, `one`, or value_at(the channel that
// is stored, a vector's first lane).
template <class ValueAt>
RC_INLINE void store_swizzled(const Swizzles& swizzles, Float one, int count, const Channels& out,
                              const ValueAt& value_at) {
  for (int c = 0; c < 4; ++c) {
    if (out.planes[c] == nullptr) continue;
    if (const Swizzle from = swizzles[c]; from > Swizzle::alpha) {
      const Float constant = from == Swizzle::one ? one : 0.0F;
      compute_plane(*out.planes[c], count, [&](int) RC_LAMBDA { return constant; });
    } else {
      compute_plane(*out.planes[c], count,
                    [&](int i) RC_LAMBDA { return value_at(static_cast<int>(from), i); });
    }
  }
}

constexpr Plane plane_of(float value) {
  Plane plane{};
  plane.values.fill(value);
  return plane;
}
inline constexpr Plane zero_plane = plane_of(0), one_plane = plane_of(1);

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

// Calls visit(lookup, k) for the k-th along each footprint, as long as some lane has so many.
template <class Visit>
RC_INLINE void for_each_lookup_along(const Lookup& lookup, const Register& footprint,
                                     const Visit& visit) {
  const Plane& taps = footprint[2];
  Float most_taps = 1.0F;
  for (int i = 0; i < lookup.count; i += lanes) most_taps = max(load(taps, i), most_taps);
  Plane s, t;
  Lookup moved = lookup;
  moved.coordinates = {s, t, lookup.coordinates[2]};
  for (int k = 0, end = highest_lane(round_to_int(most_taps)); k < end; ++k) {
    for (int i = 0; i < lookup.count; i += lanes) {
      const Float offset = (k + 0.5F) / load(taps, i) - 0.5F;
      store(load(lookup.coordinates[0], i) + load(footprint[0], i) * offset, s, i);
      store(load(lookup.coordinates[1], i) + load(footprint[1], i) * offset, t, i);
    }
    visit(moved, k);
  }
}

RC_SIMD_END
