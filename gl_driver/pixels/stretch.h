// Which source pixel each pixel of a zoomed or blitted rectangle takes.
#pragma once

#include <array>
#include <vector>

#include "base/large_pages.h"
#include "frame/rect.h"
#include "images/image.h"

namespace rc::gl {

using glm::dvec2;

// Along each axis, the source's edge at `from` lands on `to`, and its pixels are `factor` wide.
struct Zoom {
  dvec2 from;
  dvec2 to;
  dvec2 factor;

  double source_of_center(int axis, int pixel) const {
    return from[axis] + (pixel + 0.5 - to[axis]) / factor[axis];
  }
};

class Stretch {
 public:
  // Covers the pixels of `limit` whose centres come from inside `source`.
  Stretch(const Zoom& zoom, const Rect& source, const Rect& limit);

  const Rect& area() const { return area_; }
  const Rect& source_area() const { return source_area_; }  // the part that is used
  bool is_plain() const { return is_plain_; }               // neither scaled nor mirrored

  // From the values of source_area() to those of area().
  template <class Value>
  LargeVector<Value> operator()(LargeVector<Value> source) const {
    if (is_plain_) return source;
    LargeVector<Value> result(sources_[0].size() * sources_[1].size());
    Value* out = result.data();
    for (const int y : sources_[1]) {
      const Value* row = &source[std::size_t(y - source_area_.origin.y) * source_area_.size.x];
      for (const int x : sources_[0]) *out++ = row[x - source_area_.origin.x];
    }
    return result;
  }

 private:
  Rect area_;
  Rect source_area_;
  bool is_plain_;
  std::array<std::vector<int>, 2> sources_;  // of each column and each row
};

// From the values of `source`, which is clamped to its edges, to those of `area`. They are Rgba8,
// dvec4 or double.
template <class Value>
LargeVector<Value> stretch_linearly(const LargeVector<Value>& values, const Rect& source,
                                    const Zoom& zoom, const Rect& area);

}  // namespace rc::gl
