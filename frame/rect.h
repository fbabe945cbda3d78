#pragma once

#include "base/math.h"

namespace rc {

// In GL's window coordinates: pixels from the bottom left corner.
struct Rect {
  ivec2 origin{0};
  ivec2 size{0};

  bool empty() const { return size.x <= 0 || size.y <= 0; }
  bool operator==(const Rect&) const = default;
};

// Takes any rectangles, however far they reach.
inline Rect intersection(const Rect& a, const Rect& b) {
  using Wide = glm::vec<2, std::int64_t>;
  const Wide first = glm::max(a.origin, b.origin);
  const Wide end = glm::min(Wide(a.origin) + Wide(a.size), Wide(b.origin) + Wide(b.size));
  return {first, glm::max(end - first, Wide(0))};
}

// The smallest that holds both.
inline Rect bounding_box(const Rect& a, const Rect& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  const ivec2 first = glm::min(a.origin, b.origin);
  return {first, glm::max(a.origin + a.size, b.origin + b.size) - first};
}

}  // namespace rc
