#pragma once

#include <optional>
#include <span>

#include "scenes/animated.h"
#include "scenes/document/document.h"
#include "scenes/view.h"

namespace rc {

// What is empty is left for fit_camera().
struct Camera {
  std::optional<dvec3> position;
  std::optional<dvec3> target;
  dvec3 up{0, 1, 0};
  double fov = 45;
  std::optional<double> ortho;
  std::optional<double> near;
  std::optional<double> far;
};

Animated<Camera> read_camera(const Node& node);

// Sets the view's matrices and unit from a camera that lacks nothing. Throws an InputError, for
// the caller to place, if it is degenerate.
void look_through(const Camera& camera, double aspect, View& view);

}  // namespace rc
