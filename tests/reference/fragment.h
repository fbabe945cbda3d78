// A primitive's varyings at a pixel (OpenGL 1.5, equations 3.6 and 3.9).
#pragma once

#include <array>
#include <functional>

#include "tests/reference/assembly.h"
#include "tests/reference/sampling.h"

namespace rc::reference {

// Looks at the four corners of the square within which the pixel's centre may have drifted. A
// varying has its extremes at those probes, and so has a smooth function of it, if they are close.
class Fragment {
 public:
  static constexpr int probes = 4;

  // Quads start at the top left of the pass, whose height this is.
  Fragment(const Primitive& of, ivec2 pixel, int height, const Drift& moved,
           const Precision& precision);

  // False on a sliver whose snapping decides everything, and past a primitive's horizon.
  bool is_bounded() const { return is_bounded_; }

  // value_of() takes a Vertex.
  template <class ValueOf>
  auto at(int probe, const ValueOf& value_of) const {
    const dvec3& w = weights_[probe][own_];
    const auto& [a, b, c] = primitive.vertices;
    return std::invoke(value_of, *a) * w.x + std::invoke(value_of, *b) * w.y +
           std::invoke(value_of, *c) * w.z;
  }

  template <class ColorOf>
  Color color(const ColorOf& color_of, bool is_flat) const {
    const auto& [a, b, c] = primitive.vertices;
    if (is_flat) return clamped(widened(color_of(*c), precision_.color));
    return smooth_color({color_of(*a), color_of(*b), color_of(*c)});
  }

  // Of one of the vertices' texcoords, divided by q.
  Lookup lookup(std::size_t index, const Texture& texture, bool replaces_on_sprites = false) const;

  const Primitive& primitive;
  const Drift drift;

 private:
  Color smooth_color(const std::array<Color, 3>& colors) const;

  const Precision& precision_;
  int own_;  // the pixel's place in its quad: 1 for the right column, plus 2 for the lower row
  bool is_bounded_;
  std::array<std::array<dvec2, 4>, probes> points_;  // each probe's whole quad
  std::array<std::array<dvec3, 4>, probes> weights_;
};

}  // namespace rc::reference
