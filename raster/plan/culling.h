// What of a draw can be skipped because its bounds are out of view.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "frame/primitives.h"
#include "raster/geometry.h"

namespace rc::raster {

// The sides of the view, and the plane of the eye, in a draw's own space.
class Frustum {
 public:
  explicit Frustum(const mat4& to_clip);

  // False only if the box is well outside one of them.
  bool may_hold(const Bounds& bounds) const;

 private:
  std::array<vec4, 5> planes_;
};

// A byte for each run of `run_size` items, which is 0 if they can be skipped. Empty if none can.
struct LiveRuns {
  std::uint32_t run_size = 1;
  std::vector<std::uint8_t> flags;

  // Calls visit(range) for each stretch of `range` that is live.
  template <class Visit>
  void for_each_in(Range range, const Visit& visit) const {
    if (flags.empty()) return visit(range);
    for (std::uint32_t begin = range.begin, end = 0; begin < range.end; begin = end) {
      const std::uint8_t is_live = flags[begin / run_size];
      end = begin - begin % run_size;
      while (end < range.end && flags[end / run_size] == is_live) end += run_size;
      if (is_live != 0) visit(Range{begin, std::min(end, range.end)});
    }
  }
};

void cull_clusters(const Primitives& primitives, const Frustum& frustum, LiveRuns& triangles,
                   LiveRuns& vertices);

}  // namespace rc::raster
