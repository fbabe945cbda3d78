#include "tests/reference/shape.h"

#include <utility>

namespace rc::reference {

Shape::Shape(Corners vertices, double margin, const Precision& precision)
    : corners(std::move(vertices)),
      slack(snap(corners, precision)),
      x(no_value),
      y(no_value),
      planes{corners[0].position, Planes::values_of(corners[0])},
      arithmetic_(precision.arithmetic) {
  for (const Corner& corner : corners) {
    x = hull(x, widened(corner.position.x, margin + slack));
    y = hull(y, widened(corner.position.y, margin + slack));
    depth_error = std::max(depth_error, corner.depth_error);
    largest_inverse_w_ = std::max(largest_inverse_w_, corner.inverse_w);
  }
  distance_error = slack + arithmetic_ * (1 + std::max(x.width(), y.width()));
}

Drift Shape::drift_of(dvec2 point, double reach, double steepness) const {
  // The weights are those of the exact shape, which is this much larger than the moved one at most.
  const double growth = 1 / std::max(1 - distance_error * steepness, 1e-3);
  return {.shift = distance_error * (reach > 1 ? reach * growth : 1),
          .stretch = distance_error * steepness * growth,
          .reach = reach,
          .rounding = arithmetic_ * reach * largest_inverse_w_ / std::abs(planes.inverse_w(point))};
}

Interval Shape::depth_at(dvec2 sample) const {
  const Drift moved = drift(sample, sample);
  const double slope = std::abs(planes.per_x.w) + std::abs(planes.per_y.w);
  return widened(planes.at(sample).w, moved.shift * slope + depth_error * moved.reach) + offset;
}

}  // namespace rc::reference
