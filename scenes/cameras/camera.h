#pragma once

#include <optional>

#include "scenes/cameras/lens.h"
#include "scenes/view.h"

namespace rc {

// What is empty is left for fit_camera().
struct Camera {
  ivec2 size{1};  // of its picture
  std::optional<dvec3> position;
  std::optional<dvec3> target;
  dvec3 up{0, 1, 0};
  std::optional<dvec3> bearing;    // a unit vector from the target toward a fitted position
  std::optional<double> distance;  // along that
  std::optional<dmat4> pose;       // camera to world, and rigid; it overrules the five above

  double fov = 45;
  std::optional<dvec4> intrinsics;  // these two overrule it
  std::optional<double> ortho;
  std::optional<Distortion> distortion;  // not of an orthographic view
  bool fits_ortho = false;
  double fill = 0.85;  // the share of the picture's width or height that a fitted view fills

  std::optional<double> near;
  std::optional<double> far;

  // Between two frames it need not move in a line, so fitting must look at every frame.
  bool is_stepped = false;
};

// These four throw an InputError, for the caller to place, if the camera is degenerate.

// The camera's right, up and backward, as columns. It needs a pose, a position or a bearing.
glm::dmat3 axes_of(const Camera& camera);

// The rigid transform that a matrix stands for, which may be scaled, or rounded as files are.
dmat4 rigid_pose(const dmat4& matrix);

// Sets the view's size, matrices and unit from a camera that lacks nothing, without its distortion.
void look_through(const Camera& camera, View& view);

// Only if it distorts.
std::optional<Lens> lens_of(const Camera& camera);

// fx, fy, cx and cy, in pixels from the top left corner.
dvec4 intrinsics_of(const Camera& camera);

// All zeros if it has none.
Distortion distortion_of(const Camera& camera);

// In pixels, for a side of the picture that spans `fov` degrees.
double focal_length(double fov, double side);

// A unit vector. Azimuth turns from +z toward +x, and elevation rises.
dvec3 bearing_of(double azimuth, double elevation);

// Gives the camera that bearing, and an `up` to suit it unless it has its own.
void aim(Camera& camera, double azimuth, double elevation);

// As glOrtho, centred on the line of sight.
dmat4 orthographic(double height, double aspect, double near, double far);

}  // namespace rc
