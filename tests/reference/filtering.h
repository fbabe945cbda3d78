// Lookups in one level of a texture (OpenGL 1.5, sections 3.8.6 to 3.8.8, and 3.8.14).
#pragma once

#include <functional>

#include "frame/texture.h"
#include "tests/reference/precision.h"

namespace rc::reference {

using Coordinates = std::array<Interval, 3>;

// What a pass drew is known only within bounds.
struct BoundTexture {
  const Texture& texture;
  TexelsHandle lowest, highest;
  std::function<Interval(ivec2)> depth_at;  // in place of those

  int last_level() const { return lowest ? lowest->level_count() - 1 : 0; }
  glm::ivec3 size(int level) const;
  Color texel(int level, glm::ivec3 at) const;  // z is the slice or the face
};

// Over so many texels or levels, a lookup may give anything.
inline constexpr double widest_lookup = 6;

// The values that value_at(floor(u)) can have.
template <class At, class Value = std::invoke_result_t<At, int>>
Value nearest(Interval u, const At& value_at) {
  if (!(u.width() < widest_lookup && std::abs(u.lo) < unbounded.hi)) return zero_to_one;
  Value result = no_value;
  for (int i = std::floor(u.lo); i <= u.hi; ++i) result = hull(result, value_at(i));
  return result;
}

// Likewise between the values at whole numbers.
template <class At, class Value = std::invoke_result_t<At, int>>
Value linear(Interval u, const At& value_at, const Precision& precision) {
  return widened(
      nearest(u, [&](int i) { return lerp(value_at(i), value_at(i + 1), clamped(u - i)); }),
      precision.filter);
}

// `face` is a cube map's.
Color filter_level(const BoundTexture& bound, int level, int face, bool is_linear,
                   const Coordinates& at, const Precision& precision);

// A depth, or its comparison with r.
Interval filter_depth(const BoundTexture& bound, bool is_linear, const Coordinates& at,
                      const Precision& precision);

// Table 3.21: the directions of sc, tc and ma for each face of a cube map.
inline const std::array<glm::dmat3, 6> cube_faces{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
                                                   {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
                                                   {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                                   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                                   {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
                                                   {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};

}  // namespace rc::reference
