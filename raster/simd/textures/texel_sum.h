#pragma once

#include <array>

#include "raster/simd/textures/taps.h"

RC_SIMD_BEGIN

// A lookup is a weighted sum of texels. It is kept as the first, plus the weighted differences of
// the others from that, so that integers keep their bits and equal texels give their exact value.
class TexelSum {
 public:
  TexelSum(const Lookup& lookup, const Register* lod);

  // Adds the texels around some coordinates, in one or two levels.
  void add(const Lookup& lookup, const Plane& weights);

  const Register& channels() const { return terms_ > 1 ? sum_ : first_; }

 private:
  // Its bits choose the first or the second tap along each axis.
  using Corner = int;

  void add_level(const Lookup& lookup, const Plane& weights);
  void add_corner(const Lookup& lookup, Corner corner, const Plane& weights);
  void weigh(Corner corner, Plane& weights) const;
  void join_faces(Corner corner, Plane& faces, Plane& x, Plane& y, Plane& weights) const;
  void put_border(Corner corner, Register& texels) const;
  void finish_depths(const Plane* reference, Plane& depths) const;

  // As a buffer would hold it, so that equal depths compare as equal.
  RC_INLINE Float to_depth(Float depth) const {
    return layout_.is_float() ? max(depth, -1e30F) * float{max_depth}
                              : floor(clamp(depth, 0.0F, 1.0F) * float{max_depth});
  }

  const TexturePlan& texture_;
  const FormatLayout& layout_;
  const Register* lod_;
  const int count_;
  const int axes_;
  bool has_linear_;
  int terms_ = 0;
  Plane is_linear_, levels_;
  std::array<Taps, 3> taps_;
  Register first_, sum_;
};

RC_SIMD_END
