// A square under physically based shading, on the rasterizer and on OpenGL.
#pragma once

#include <memory>
#include <vector>

#include "frame/mesh.h"
#include "gl_backend/gl_backend.h"
#include "raster/rasterizer.h"
#include "tests/support/gl_backends.h"
#include "tests/support/pbr_reference.h"
#include "tests/support/random.h"

namespace rc::test {

inline std::vector<std::unique_ptr<Backend>> pbr_backends() {
  std::vector<std::unique_ptr<Backend>> backends;
  backends.push_back(raster::make_backend());
  backends.push_back(gl::make_backend(has_osmesa() ? gl::Platform::osmesa : gl::Platform::egl));
  return backends;
}

// A square that fills the view at z = -2, with these normals at its corners.
inline Frame frame_of_card(const Pbr& shading, std::vector<vec3> normals, int side) {
  const MeshData card{.positions = {{-1, -1, -2}, {1, -1, -2}, {-1, 1, -2}, {1, 1, -2}},
                      .normals = std::move(normals),
                      .uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                      .colors = {{1, 1, 1, 1}, {1, 0.5F, 0, 1}, {0, 0.5F, 1, 0.5F}, vec4(0.8F)},
                      .tangents = std::vector(4, vec4(1, 0, 0, 1)),
                      .indices = {0, 1, 2, 2, 1, 3},
                      .uvs2 = {{1, 0}, {1, 1}, {0, 0}, {0, 1}}};
  mat4 projection(1);
  projection[2][2] = 0.1F;
  Frame frame{.size = ivec2(side)};
  frame.add_picture_pass(
      {{.primitives = primitives_of(card), .projection = projection, .state = DrawState{shading}}});
  validate(frame);
  return frame;
}

// For Refraction::eye_to_behind: the picture covers the card.
inline mat4 card_to_picture() {
  mat4 matrix(mat3(0.5F));
  matrix[3] = {0.5F, 0.5F, 0, 1};
  return matrix;
}

// Of one point, seen from +z.
inline dvec3 shade(Backend& backend, Pbr shading, const vec3& normal = {0, 0, 1}) {
  shading.local_viewer = false;
  return render(backend, frame_of_card(shading, std::vector(4, normal), 1)).at(0, 0);
}

inline double levels_between(const dvec3& pixel, const dvec3& linear) {
  return reference::largest(glm::abs(pixel - 255.0 * reference::encode(linear)));
}

inline std::shared_ptr<const Lights> lights_of(vec3 ambient, std::vector<Light> sources = {}) {
  return std::make_shared<const Lights>(Lights{ambient, std::move(sources)});
}

inline vec3 leaning_from(const vec3& axis, float most, Random& random) {
  return glm::normalize(axis + random.vector<3>(-most, most));
}

}  // namespace rc::test
