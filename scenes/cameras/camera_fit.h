// What a camera leaves out is fitted to the objects, once for the whole animation.
#pragma once

#include <limits>
#include <span>

#include "scenes/cameras/camera.h"
#include "scenes/objects/object.h"

namespace rc {

struct Box {
  dvec3 lower{std::numeric_limits<double>::infinity()};
  dvec3 upper{-std::numeric_limits<double>::infinity()};

  void add(const dvec3& point) {
    lower = glm::min(lower, point);
    upper = glm::max(upper, point);
  }
  dvec3 centre() const { return (lower + upper) / 2.0; }
};

// The objects over the whole animation.
struct Subject {
  std::span<const Object> objects;
  bool is_still = true;        // there is one frame, so nothing moves
  std::optional<dvec3> pivot;  // a turntable turns them about the vertical through it
};

// In world space, before any turntable. The cube from -1 to 1 if there are no objects.
Box bounds_of(const Subject& subject);

Animated<Camera> fit_camera(Animated<Camera> camera, const Subject& subject, double aspect);

}  // namespace rc
