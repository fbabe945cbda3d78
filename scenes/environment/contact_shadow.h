// The shadow that things cast on a floor under a wide light overhead.
//
// It is sharp and dark where they touch the floor, and spreads as they rise. A shadow map has one
// direction, and so cannot give that.
#pragma once

#include <vector>

#include "frame/primitives.h"

namespace rc {

// Lengths are in cells: the floor is y = 0, and runs from 0 to `side` in x and z.
class ContactShadow {
 public:
  static constexpr int side = 128;

  // What lies above `reach` casts no shadow.
  explicit ContactShadow(float reach);

  void add(const Primitives& primitives, const mat4& to_cells);

  // The share of the light that each cell loses, in rows along x.
  std::vector<float> occlusion() const;

 private:
  // Everything between the lowest and the highest point over a cell counts as solid.
  struct Column {
    float low, high;
  };

  void add_point(const vec3& point);
  void add_segment(const vec3& from, const vec3& to);
  void add_triangle(vec3 a, vec3 b, vec3 c);

  float reach_;
  std::vector<Column> columns_;
};

}  // namespace rc
