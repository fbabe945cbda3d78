#include "gl_driver/pixels/stretch.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace rc::gl {
namespace {

// Where a pixel's centre falls between two of the source's, which is clamped to its edges.
struct LinearTap {
  int low;
  int high;
  float weight;
};

std::vector<LinearTap> linear_taps(const Zoom& zoom, int axis, const Rect& area,
                                   const Rect& source) {
  std::vector<LinearTap> taps;
  for (int i = 0; i < area.size[axis]; ++i) {
    const double center = zoom.source_of_center(axis, area.origin[axis] + i);
    const int last = source.size[axis] - 1;
    const double at = std::clamp<double>(center - 0.5 - source.origin[axis], 0, last);
    const int low = static_cast<int>(at);
    taps.push_back({low, std::min(low + 1, last), static_cast<float>(at - low)});
  }
  return taps;
}

}  // namespace

Stretch::Stretch(const Zoom& zoom, const Rect& source, const Rect& limit)
    : is_plain_(zoom.factor == dvec2(1)) {
  for (int axis = 0; axis < 2; ++axis) {
    const double first = source.origin[axis];
    const double end = first + source.size[axis];
    const double factor = zoom.factor[axis];
    const auto landing = [&](double edge) {
      return zoom.to[axis] + (edge - zoom.from[axis]) * factor;
    };

    // A centre on a left or bottom edge is inside (section 3.6.4). Not a number covers nothing.
    const double low = std::ceil(landing(factor > 0 ? first : end) - 0.5);
    const double high = std::ceil(landing(factor > 0 ? end : first) - 0.5);
    const double start = std::max<double>(low, limit.origin[axis]);
    const double stop = std::min<double>(high, limit.origin[axis] + limit.size[axis]);
    if (!(start < stop)) {
      area_ = source_area_ = {};
      sources_ = {};
      return;
    }

    std::vector<int>& sources = sources_[axis];
    for (int pixel = static_cast<int>(start); pixel < stop; ++pixel) {
      const double at = zoom.source_of_center(axis, pixel);
      const double nearest = factor > 0 ? std::floor(at) : std::ceil(at) - 1;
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

template <class Value>
LargeVector<Value> stretch_linearly(const LargeVector<Value>& values, const Rect& source,
                                    const Zoom& zoom, const Rect& area) {
  constexpr bool has_bytes = std::is_same_v<Value, Rgba8>;
  using Real = std::conditional_t<has_bytes, vec4, Value>;
  const auto mix = [](const Real& from, const Real& to, float weight) {
    return weight == 0 ? from
                       : glm::mix(from, to, std::conditional_t<has_bytes, float, double>{weight});
  };
  const auto along = [&](std::size_t y, const auto& column) {
    const Value* line = &values[y * source.size.x];
    return mix(line[column.low], line[column.high], column.weight);
  };
  const std::vector<LinearTap> columns = linear_taps(zoom, 0, area, source);
  const std::vector<LinearTap> rows = linear_taps(zoom, 1, area, source);
  LargeVector<Value> result(columns.size() * rows.size());
  Value* out = result.data();
  for (const LinearTap& row : rows) {
    for (const LinearTap& column : columns) {
      *out++ = mix(along(row.low, column), along(row.high, column), row.weight) +
               Real(has_bytes ? 0.5 : 0);
    }
  }
  return result;
}

template LargeVector<Rgba8> stretch_linearly(const LargeVector<Rgba8>&, const Rect&, const Zoom&,
                                             const Rect&);
template LargeVector<dvec4> stretch_linearly(const LargeVector<dvec4>&, const Rect&, const Zoom&,
                                             const Rect&);
template LargeVector<double> stretch_linearly(const LargeVector<double>&, const Rect&, const Zoom&,
                                              const Rect&);

}  // namespace rc::gl
