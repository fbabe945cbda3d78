#pragma once

#include <optional>

#include "scenes/view.h"

namespace rc {

// What is empty is left for fit_camera().
struct Camera {
  std::optional<dvec3> position;
  std::optional<dvec3> target;
  dvec3 up{0, 1, 0};
  std::optional<dvec3> bearing;  // a unit vector from the target toward a fitted position
  std::optional<dmat4> pose;     // camera to world, and rigid; it overrules the four above

  double fov = 45;
  std::optional<dvec4> intrinsics;  // these two overrule it
  std::optional<double> ortho;
  bool fits_ortho = false;
  double fill = 0.85;  // the share of the picture's width or height that a fitted view fills

  std::optional<double> near;
  std::optional<double> far;

  // Between two frames it need not move in a line, so fitting must look at every frame.
  bool is_stepped = false;
};

// These three throw an InputError, for the caller to place, if the camera is degenerate.

// The camera's right, up and backward, as columns. It needs a pose, a position or a bearing.
glm::dmat3 axes_of(const Camera& camera);

// The rigid transform that a matrix stands for, which may be scaled, or rounded as files are.
dmat4 rigid_pose(const dmat4& matrix);

// Sets the view's matrices and unit from its size and a camera that lacks nothing.
void look_through(const Camera& camera, View& view);

// fx, fy, cx and cy, in pixels from the top left corner.
dvec4 intrinsics_of(const Camera& camera, ivec2 size);

// As glOrtho, centred on the line of sight.
dmat4 orthographic(double height, double aspect, double near, double far);

}  // namespace rc
