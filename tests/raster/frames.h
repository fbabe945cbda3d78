// Small frames for the rasterizer's tests.
#pragma once

#include "raster/rasterizer.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {

// Fills the view under identity matrices.
inline MeshData square() {
  return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
          .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

inline Draw square_draw(Shading shading, const FragmentOps& ops = {}) {
  return {.mesh = make_mesh(square()), .shading = std::move(shading), .ops = ops};
}

inline TextureHandle solid_texture(Rgba8 color, TextureFormat format = TextureFormat::rgba) {
  return make_texture(Image(ivec2(1), color), format);
}

inline Image rasterize(const Frame& frame) {
  validate(frame);
  return render(*raster::make_backend(), frame);
}

inline Rgba8 only_pixel(std::vector<Draw> draws) {
  return rasterize({.size = ivec2(1), .draws = std::move(draws)}).at(0, 0);
}

inline raster::FragmentRecord only_fragment(const Draw& draw) {
  const auto history = raster::explain({.size = ivec2(1), .draws = {draw}}, ivec2(0));
  REQUIRE(history.samples[0].fragments.size() == 1);
  return history.samples[0].fragments[0];
}

// The largest difference, in levels.
inline double error_in_levels(Rgba8 actual, const dvec4& expected) {
  const dvec4 error = glm::abs(dvec4(actual) - 255.0 * glm::clamp(expected, 0.0, 1.0));
  return std::max({error.r, error.g, error.b, error.a});
}

inline dvec4 from_rgba8(Rgba8 color) { return dvec4(color) / 255.0; }

}  // namespace rc::test
