// RENDER_CUBE_CASES and RENDER_CUBE_FIRST_SEED choose a longer or another run.
#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cstdlib>

#include "golden/agreement.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/differential/random_scene.h"
#include "tests/gl_backend/fixture.h"
#include "tests/support/folders.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : fallback;
}

Frame random_frame(int seed, Choices& choices) {
  const ScratchFolder folder;
  return load_scene({.input = write_random_scene(seed, folder.path(), choices)}).frame(0);
}

std::string save_case(int seed) {
  Choices ignored;
  return write_random_scene(seed, std::filesystem::absolute(fmt::format("failures/{}", seed)),
                            ignored);
}

// The random scenes are all fixed function. This turns their lit draws over to lighting models.
void use_lighting_models(Frame& frame, Random& random) {
  for (Draw& draw : frame.passes.back().draws) {
    const FixedFunction fixed = std::get<FixedFunction>(draw.state->shading);
    if (!fixed.lighting) continue;
    LightingModel model{*fixed.lighting, random.value<Highlight>(), random.chance(0.7F)};
    model.lighting.color_material &= !!draw.primitives->colors;
    model.roughness = random.real(0.2F, 0.8F);
    model.ior = random.real(1.2F, 20);
    const bool has_map = !fixed.units.empty() && !fixed.units[0].texture->is_cube_map();
    if (has_map) model.base_map = fixed.units[0].texture;
    draw.state.edit().shading = model;
  }
}

void resize(Frame& frame, ivec2 size, int sample_grid) {
  frame.size = size;
  frame.sample_grid = sample_grid;
  frame.passes.back().size = size * sample_grid;
}

}  // namespace

TEST_CASE("the rasterizer agrees with OpenGL on random state and geometry") {
  const auto rasterizer = raster::make_backend();
  const int first = setting("RENDER_CUBE_FIRST_SEED", 0);
  Choices choices;
  for (int seed = first; seed < first + setting("RENDER_CUBE_CASES", 300); ++seed) {
    const Frame frame = random_frame(seed, choices);
    const Agreement agreement = judge_agreement(frame, {*rasterizer, render(*rasterizer, frame)},
                                                {witness(), render(witness(), frame)});
    INFO((agreement.agrees() ? "" : save_case(seed) + ": " + agreement.failure));
    CHECK(agreement.agrees());
  }
  for (const auto& [key, names] : choices.offered) {
    INFO("values of " << key);
    CHECK(choices.taken[key] == names);
  }
}

TEST_CASE("every SIMD target and thread count gives the same pixels") {
  const tbb::global_control more_threads(tbb::global_control::max_allowed_parallelism, 5);
  Choices choices;
  for (int seed = 0; seed < setting("RENDER_CUBE_CASES", 60); ++seed) {
    Random random(seed);
    Frame frame = random_frame(seed, choices);
    if (seed % 3 == 0) use_lighting_models(frame, random);
    resize(frame, frame.size / 3, seed % 10 == 0 ? random.integer(2, 4) : 1);
    const Image expected = render(*raster::make_backend(), frame);
    for (const std::string& simd : raster::simd_targets()) {
      const int threads = random.integer(1, 5);
      CAPTURE(seed, simd, threads);
      CHECK(tbb::task_arena(threads).execute(
                [&] { return render(*raster::make_backend(simd), frame); }) == expected);
    }
  }
}

TEST_CASE("a pixel's history ends in the rendered pixel") {
  Choices choices;
  std::size_t fragments = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Frame frame = random_frame(seed, choices);
    if (seed % 3 == 0) use_lighting_models(frame, random);
    resize(frame, frame.size / 3, seed % 10 == 0 ? 2 : 1);
    const Image image = render(*raster::make_backend(), frame);
    for (int i = 0; i < 10; ++i) {
      const ivec2 pixel(vec2(frame.size) * random.vector<2>(0.25F, 0.75F));
      const raster::PixelHistory history = raster::explain(frame, pixel);
      CAPTURE(seed, pixel.x, pixel.y);
      CHECK(history.color == image.at(pixel.x, pixel.y));
      fragments += history.samples[0].fragments.size();
    }
  }
  CHECK(fragments > 300);
}

}  // namespace rc::test
