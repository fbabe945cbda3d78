// Small frames whose pixels can be worked out by hand.
#pragma once

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "frame/mesh.h"
#include "gl_backend/gl_backend.h"
#include "tests/support/catch.h"
#include "tests/support/gl_backends.h"

namespace rc::test {

inline std::vector<gl::Platform> platforms() {
  if (has_osmesa()) return {gl::Platform::osmesa, gl::Platform::egl};
  return {gl::Platform::egl};
}

// Runs the rest of the test once on each platform.
#define EACH_PLATFORM GENERATE(from_range(platforms()))

// Shared by the tests, so each also shows that the others left no state behind.
inline Backend& backend_on(gl::Platform platform) {
  if (platform == gl::Platform::osmesa) {
    static const auto osmesa = gl::make_backend(platform);
    return *osmesa;
  }
  static const auto egl = gl::make_backend(platform);
  return *egl;
}

// The one that the rasterizer is compared with.
inline Backend& witness() { return backend_on(platforms().front()); }

// Fills the picture under identity matrices.
inline MeshData quad(float z = 0) {
  return {.positions = {{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}},
          .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

inline Draw draw_of(Shading shading, MeshData mesh = quad()) {
  return {.label = "quad",
          .primitives = primitives_of(std::move(mesh)),
          .state = DrawState{std::move(shading)}};
}

inline Frame with_draws(Frame frame, std::vector<Draw> draws = {}) {
  frame.add_picture_pass(std::move(draws));
  return frame;
}

inline Draw plain(const vec4& color, float z = 0) {
  return draw_of(FixedFunction{.color = color}, quad(z));
}

inline TextureHandle solid(Rgba8 color, TextureFormat format = TextureFormat::rgba) {
  return make_texture(Image(ivec2(1), color), format);
}

inline Image paint(Backend& backend, std::vector<Draw> draws, ivec2 size = ivec2(5)) {
  const Frame frame = with_draws({.size = size, .background = vec4(0)}, std::move(draws));
  validate(frame);
  return render(backend, frame);
}

inline Rgba8 centre(Backend& backend, std::vector<Draw> draws) {
  return paint(backend, std::move(draws)).at(2, 2);
}

// GL may round either way, so a channel may be one level off.
inline bool is_near(Rgba8 actual, const vec4& levels) {
  UNSCOPED_INFO(fmt::format("got {} {} {} {}, expected {} {} {} {}", actual.r, actual.g, actual.b,
                            actual.a, levels.r, levels.g, levels.b, levels.a));
  return glm::all(glm::lessThanEqual(glm::abs(vec4(actual) - levels), vec4(1)));
}

}  // namespace rc::test
