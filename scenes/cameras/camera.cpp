#include "scenes/cameras/camera.h"

#include <fmt/core.h>

#include "scenes/meshes/mesh_library.h"
#include "scenes/read/values.h"

namespace rc {
namespace {

// The camera's right, up and backward, as columns.
glm::dmat3 camera_axes(const Camera& camera) {
  const dvec3 offset = *camera.position - *camera.target;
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

// As glOrtho, centred on the line of sight.
dmat4 orthographic(double height, double aspect, double near, double far) {
  dmat4 matrix(1);
  matrix[0][0] = 2 / (height * aspect);
  matrix[1][1] = 2 / height;
  matrix[2][2] = 2 / (near - far);
  matrix[3][2] = (far + near) / (near - far);
  return matrix;
}

}  // namespace

Animated<Camera> read_camera(const Node& node) {
  const auto read_point = [](const Node& point) {
    Animated<dvec3> value;
    value.drive(read_vec3(point), [](dvec3& whole, const dvec4& part) { whole = part; });
    return value;
  };
  Animated<Camera> camera = Section<Camera>(node)
                                .field("position", &Camera::position, read_point)
                                .field("target", &Camera::target, read_point)
                                .field("up", &Camera::up, read_point)
                                .field("fov", &Camera::fov, Range{0, 180, true})
                                .field("ortho", &Camera::ortho, positive)
                                .field("near", &Camera::near, any_number)
                                .field("far", &Camera::far, any_number)
                                .finish();
  if (camera.initial().ortho && Fields(node).find("fov")) {
    node.fail(R"(has both "fov" and "ortho"; keep one)");
  }
  return camera;
}

void look_through(const Camera& camera, double aspect, View& view) {
  if (!camera.ortho && std::min(*camera.near, *camera.far) <= 0) {
    throw InputError("near and far must be above 0 in a perspective view");
  }
  if (!(*camera.near < *camera.far)) {
    throw InputError(
        fmt::format("near ({}) must be less than far ({})", *camera.near, *camera.far));
  }
  const glm::dmat3 axes = camera_axes(camera);
  view.unit = working_unit(camera.ortho.value_or(glm::distance(*camera.position, *camera.target)));
  view.eye_to_world = dmat4(axes * view.unit);
  view.eye_to_world[3] = dvec4(*camera.position, 1);
  view.world_to_eye = dmat4(glm::transpose(axes) / view.unit);
  view.world_to_eye[3] = dvec4(-(glm::dmat3(view.world_to_eye) * *camera.position), 1);

  const double near = *camera.near / view.unit;
  const double far = *camera.far / view.unit;
  view.projection = camera.ortho ? orthographic(*camera.ortho / view.unit, aspect, near, far)
                                 : perspective(camera.fov, aspect, near, far);
  if (!is_finite(view.projection)) throw InputError("its numbers are too large or too small");
}

}  // namespace rc
