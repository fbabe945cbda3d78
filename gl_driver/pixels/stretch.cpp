#include "gl_driver/pixels/stretch.h"

#include <cmath>

namespace rc::gl {

Stretch::Stretch(const Placement& placement, const Rect& source, const Rect& limit)
    : is_plain_(placement.zoom == dvec2(1)) {
  for (int axis = 0; axis < 2; ++axis) {
    const double first = source.origin[axis];
    const double end = first + source.size[axis];
    const double zoom = placement.zoom[axis];
    const auto landing = [&](double edge) {
      return placement.to[axis] + (edge - placement.from[axis]) * zoom;
    };

    // A centre on a left or bottom edge is inside (section 3.6.4). Not a number covers nothing.
    const double low = std::ceil(landing(zoom > 0 ? first : end) - 0.5);
    const double high = std::ceil(landing(zoom > 0 ? end : first) - 0.5);
    const double start = std::max<double>(low, limit.origin[axis]);
    const double stop = std::min<double>(high, limit.origin[axis] + limit.size[axis]);
    if (!(start < stop)) {
      area_ = source_area_ = {};
      sources_ = {};
      return;
    }

    std::vector<int>& sources = sources_[axis];
    for (int pixel = static_cast<int>(start); pixel < stop; ++pixel) {
      const double at = placement.source_of_center(axis, pixel);
      const double nearest = zoom > 0 ? std::floor(at) : std::ceil(at) - 1;
      sources.push_back(static_cast<int>(nearest > first ? std::min(nearest, end - 1) : first));
    }
    const auto [lowest, highest] = std::minmax(sources.front(), sources.back());
    area_.origin[axis] = static_cast<int>(start);
    area_.size[axis] = static_cast<int>(sources.size());
    source_area_.origin[axis] = lowest;
    source_area_.size[axis] = highest - lowest + 1;
  }
  is_plain_ = is_plain_ && source_area_.size == area_.size;
}

}  // namespace rc::gl
