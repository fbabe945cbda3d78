#include "scenes/cameras/camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "scenes/meshes/mesh_library.h"
#include "scenes/meshes/tangents.h"

namespace rc {
namespace {

dmat4 pinhole(const dvec4& intrinsics, ivec2 size, double near, double far) {
  dmat4 matrix = perspective(90, 1, near, far);
  matrix[0][0] = 2 * intrinsics[0] / size.x;
  matrix[1][1] = 2 * intrinsics[1] / size.y;
  matrix[2][0] = 1 - 2 * intrinsics[2] / size.x;
  matrix[2][1] = 2 * intrinsics[3] / size.y - 1;
  return matrix;
}

}  // namespace

dmat4 orthographic(double height, double aspect, double near, double far) {
  dmat4 matrix(1);
  matrix[0][0] = 2 / (height * aspect);
  matrix[1][1] = 2 / height;
  matrix[2][2] = 2 / (near - far);
  matrix[3][2] = (far + near) / (near - far);
  return matrix;
}

glm::dmat3 axes_of(const Camera& camera) {
  if (camera.pose) return *camera.pose;
  const dvec3 offset = camera.bearing ? *camera.bearing : *camera.position - *camera.target;
  if (!std::isnormal(glm::length(offset))) {
    throw InputError("position and target are the same point; move one of them");
  }
  const dvec3 backward = glm::normalize(offset);
  const dvec3 side = glm::cross(camera.up, backward);
  if (!(glm::length(side) > 1e-9 * glm::length(camera.up))) {
    throw InputError(
        "up is zero or parallel to the line of sight; give another \"up\" or \"position\"");
  }
  const dvec3 right = glm::normalize(side);
  return {right, glm::cross(backward, right), backward};
}

dmat4 rigid_pose(const dmat4& matrix) {
  if (!(glm::distance(glm::transpose(matrix)[3], dvec4(0, 0, 0, 1)) < 1e-3)) {
    throw InputError("the last row must be [0, 0, 0, 1]; the position goes in the last column");
  }
  const auto axis = [&](int column) { return unit_or(matrix[column], dvec3(0)); };
  const dvec3 backward = axis(2);
  const dvec3 right = unit_or(glm::cross(axis(1), backward), dvec3(0));
  if (right == dvec3(0) || glm::distance(right, axis(0)) > 0.02 ||
      std::abs(glm::dot(axis(1), backward)) > 0.02) {
    throw InputError(
        "is no rotation; its first three columns must be at right angles, and right-handed");
  }
  dmat4 pose(glm::dmat3(right, glm::cross(backward, right), backward));
  pose[3] = dvec4(dvec3(matrix[3]), 1);
  return pose;
}

dvec4 intrinsics_of(const Camera& camera) {
  const double focal = focal_length(camera.fov, camera.size.y);
  return camera.intrinsics.value_or(dvec4(focal, focal, glm::dvec2(camera.size) / 2.0));
}

Distortion distortion_of(const Camera& camera) {
  return camera.ortho || camera.fits_ortho ? Distortion()
                                           : camera.distortion.value_or(Distortion());
}

std::optional<Lens> lens_of(const Camera& camera) {
  if (distortion_of(camera) == Distortion()) return std::nullopt;
  return Lens(*camera.distortion, intrinsics_of(camera), camera.size);
}

double focal_length(double fov, double side) {
  return side / 2 * cos_degrees(fov / 2) / sin_degrees(fov / 2);
}

dvec3 bearing_of(double azimuth, double elevation) {
  const double level = cos_degrees(elevation);
  return {level * sin_degrees(azimuth), sin_degrees(elevation), level * cos_degrees(azimuth)};
}

void aim(Camera& camera, double azimuth, double elevation) {
  camera.bearing = bearing_of(azimuth, elevation);
  // The picture's top is toward greater elevation, which means something at the poles too.
  if (camera.up == dvec3(0, 1, 0)) camera.up = bearing_of(azimuth, elevation + 90);
}

void look_through(const Camera& camera, View& view) {
  if (!camera.ortho && std::min(*camera.near, *camera.far) <= 0) {
    throw InputError("near and far must be above 0 in a perspective view");
  }
  if (!(*camera.near < *camera.far)) {
    throw InputError(
        fmt::format("near ({}) must be less than far ({})", *camera.near, *camera.far));
  }
  const glm::dmat3 axes = axes_of(camera);
  view.size = camera.size;
  view.unit = working_unit(camera.ortho.value_or(glm::distance(*camera.position, *camera.target)));
  view.eye_to_world = dmat4(axes * view.unit);
  view.eye_to_world[3] = dvec4(*camera.position, 1);
  view.world_to_eye = dmat4(glm::transpose(axes) / view.unit);
  view.world_to_eye[3] = dvec4(-(glm::dmat3(view.world_to_eye) * *camera.position), 1);

  const double aspect = static_cast<double>(view.size.x) / view.size.y;
  const double near = *camera.near / view.unit;
  const double far = *camera.far / view.unit;
  view.projection = camera.ortho        ? orthographic(*camera.ortho / view.unit, aspect, near, far)
                    : camera.intrinsics ? pinhole(*camera.intrinsics, view.size, near, far)
                                        : perspective(camera.fov, aspect, near, far);
  if (!is_finite(view.projection)) throw InputError("its numbers are too large or too small");
}

}  // namespace rc
