// Small frames for the rasterizer's tests.
#pragma once

#include "frame/mesh.h"
#include "raster/rasterizer.h"
#include "raster/threads.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace rc::test {

// Fills the view under identity matrices.
inline MeshData square() {
  return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
          .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

inline Draw draw_of(MeshData mesh, Shading shading = {}, const FragmentOps& ops = {}) {
  return {.primitives = primitives_of(std::move(mesh)),
          .state = DrawState{std::move(shading), ops}};
}

inline Draw square_draw(Shading shading, const FragmentOps& ops = {}) {
  return draw_of(square(), std::move(shading), ops);
}

// Adds 1 to red for each fragment, or takes it away.
inline Draw counting_draw(MeshData mesh, BlendEquation equation = BlendEquation::func_add) {
  return draw_of(std::move(mesh), FixedFunction{.color = {1 / 255.0F, 0, 0, 0}},
                 {.depth = {CompareFunc::always},
                  .blend = Blend{.dst = BlendFactor::one, .equation = equation}});
}

inline Frame frame_of(ivec2 size, std::vector<Draw> draws, int sample_grid = 1) {
  Frame frame{.size = size, .sample_grid = sample_grid};
  frame.add_picture_pass(std::move(draws));
  return frame;
}

class OneThread final : public raster::Threads {
 public:
  int count() const override { return 1; }
  void run(int /*jobs*/, const std::function<void(int)>& work) override { work(0); }
};

inline TextureHandle solid_texture(Rgba8 color, TextureFormat format = TextureFormat::rgba) {
  return make_texture(Image(ivec2(1), color), format);
}

inline Image rasterize(const Frame& frame) {
  validate(frame);
  return render(*raster::make_backend(), frame);
}

inline Rgba8 only_pixel(std::vector<Draw> draws) {
  return rasterize(frame_of(ivec2(1), std::move(draws))).at(0, 0);
}

inline raster::FragmentRecord only_fragment(const Draw& draw) {
  const auto history = raster::explain(frame_of(ivec2(1), {draw}), ivec2(0));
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
