// RENDER_CUBE_CASES, RENDER_CUBE_FIRST_SEED and RENDER_CUBE_THEME choose a longer or another run.
#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdlib>

#include "base/files.h"
#include "golden/agreement.h"
#include "images/png.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/differential/generator/random_scene.h"
#include "tests/gl_backend/fixture.h"
#include "tests/support/folders.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

namespace fs = std::filesystem;

constexpr int fewest_pixels = 20;  // for a mean error to mean something

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : fallback;
}

// Themes take turns, unless one is chosen.
Theme theme_of(int seed) {
  const auto& names = names_of<Theme>();
  const char* chosen = std::getenv("RENDER_CUBE_THEME");
  if (chosen == nullptr) return static_cast<Theme>(seed % names.size());
  REQUIRE(std::ranges::count(names, chosen) == 1);
  return static_cast<Theme>(std::ranges::find(names, chosen) - names.begin());
}

struct Case {
  Frame frame;
  std::string description;
  Image colors;
};

// A case that is unfair or draws next to nothing is rolled again. The scene is left in `folder`.
Case random_case(int seed, float scale, Backend& backend, const fs::path& folder,
                 Choices& choices) {
  const Theme theme = theme_of(seed);
  for (int attempt = 0; attempt < 20; ++attempt) {
    Choices with_these = choices;
    // The state too is rolled again: Mesa misplaces a polygon stipple that it had at another size.
    const int roll = seed + 1'000'000 * attempt;
    const fs::path scene = write_random_scene(roll, theme, scale, folder, with_these);
    Case result{load_scene({.input = scene}).frame(0), std::string(name_of(theme))};
    if (theme == Theme::driver_state) {
      result.description += ", " + vary_driver_state(roll, result.frame);
      validate(result.frame);
    }
    if (!is_fair(result.frame)) continue;
    result.colors = render(backend, result.frame);
    const auto background = std::ranges::count(result.colors.pixels, result.frame.clear_color());
    if (std::ssize(result.colors.pixels) - background < fewest_pixels) continue;
    choices = with_these;
    return result;
  }
  FAIL("seed " << seed << " draws nothing");
  return {};
}

// For tests that need only many kinds of state.
Case small_case(int seed, Backend& backend) {
  const ScratchFolder folder;
  Choices ignored;
  return random_case(seed, 0.3F, backend, folder.path(), ignored);
}

// Without a depth test, the last of a polygon's edges gives the depth and the normal where they
// overlap, and their order is the driver's choice.
bool shows_order_of_edges(const DrawState& state) {
  return state.polygons.mode[0] != PolygonMode::fill && state.ops.depth.func == CompareFunc::always;
}

std::string save_failure(int seed, const fs::path& scene_folder, const Case& failed,
                         const Image& ours) {
  const fs::path folder = fs::absolute(fmt::format("failures/{}", seed));
  fs::remove_all(folder);
  write_file(folder / "raster.png", encode_png(ours, PngChannels::rgba));
  write_file(folder / "gl.png", encode_png(failed.colors, PngChannels::rgba));
  fs::copy(scene_folder, folder);
  return fmt::format("{} ({})", folder.string(), failed.description);
}

}  // namespace

TEST_CASE("the rasterizer agrees with OpenGL on random state and geometry") {
  const auto rasterizer = raster::make_backend();
  const int first = setting("RENDER_CUBE_FIRST_SEED", 0);
  const int count = setting("RENDER_CUBE_CASES", 300);
  Choices choices;
  for (int seed = first; seed < first + count; ++seed) {
    const ScratchFolder folder;
    const Case theirs = random_case(seed, 1, witness(), folder.path(), choices);
    const Image ours = render(*rasterizer, theirs.frame);
    const Agreement agreement =
        judge_agreement(theirs.frame, {*rasterizer, ours}, {witness(), theirs.colors});
    INFO((agreement.agrees()
              ? ""
              : save_failure(seed, folder.path(), theirs, ours) + ": " + agreement.failure));
    CHECK(agreement.agrees());
  }
  if (count < 300) return;
  for (const auto& [key, names] : choices.offered) {
    INFO("values of " << key);
    CHECK(choices.taken[key] == names);
  }
}

TEST_CASE("the backends find the same ids, depths and normals in random scenes") {
  const auto rasterizer = raster::make_backend();
  constexpr std::uint32_t any_edge = 4;
  std::size_t covered = 0;
  for (int seed = 0; seed < setting("RENDER_CUBE_CASES", 33); ++seed) {
    Frame frame = small_case(seed, *rasterizer).frame;
    RenderPass& pass = frame.passes.back();
    pass.samples = frame.sample_grid = 1;
    frame.size = pass.size;
    pass.surfaces = {true, true, true};
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
      // Under a projective matrix, drivers may transform normals differently.
      const bool is_affine = glm::transpose(pass.draws[i].modelview)[3] == vec4(0, 0, 0, 1);
      pass.draws[i].id = is_affine ? (i + 1) % 4 : 0;
      if (shows_order_of_edges(*pass.draws[i].state)) pass.draws[i].id = any_edge;
    }
    Framebuffer ours;
    Framebuffer theirs;
    rasterizer->render(frame, ours);
    witness().render(frame, theirs);
    REQUIRE(ours.ids.size() == theirs.ids.size());
    std::size_t differing = 0;
    for (std::size_t i = 0; i < ours.ids.size(); ++i) {
      covered += ours.ids[i] != 0 ? 1 : 0;
      const bool is_alike = std::abs(ours.depth[i] - theirs.depth[i]) <= 0.005F * theirs.depth[i] &&
                            glm::distance(ours.normals[i], theirs.normals[i]) < 0.02F;
      const bool agree = ours.ids[i] == theirs.ids[i] && (is_alike || ours.ids[i] == any_edge);
      differing += agree ? 0 : 1;
    }
    CAPTURE(seed, name_of(theme_of(seed)));
    CHECK(differing <= ours.ids.size() / 500);  // on edges, and on slivers
  }
  CHECK(covered > 50'000);
}

TEST_CASE("every SIMD target and thread count gives the same pixels") {
  const tbb::global_control more_threads(tbb::global_control::max_allowed_parallelism, 5);
  for (int seed = 0; seed < setting("RENDER_CUBE_CASES", 110); ++seed) {
    Random random(seed);
    const Case expected = small_case(seed, *raster::make_backend());
    for (const std::string& simd : raster::simd_targets()) {
      const int threads = random.integer(1, 5);
      CAPTURE(seed, simd, threads);
      CHECK(tbb::task_arena(threads).execute([&] {
        return render(*raster::make_backend(simd), expected.frame);
      }) == expected.colors);
    }
  }
}

TEST_CASE("a pixel's history ends in the rendered pixel") {
  std::size_t fragments = 0;
  for (int seed = 0; seed < 66; ++seed) {
    Random random(seed);
    const Case rendered = small_case(seed, *raster::make_backend());
    for (int i = 0; i < 10; ++i) {
      const ivec2 pixel(vec2(rendered.frame.size) * random.vector<2>(0.25F, 0.75F));
      const raster::PixelHistory history = raster::explain(rendered.frame, pixel);
      CAPTURE(seed, pixel.x, pixel.y);
      CHECK(history.color == rendered.colors.at(pixel.x, pixel.y));
      fragments += history.samples[0].fragments.size();
    }
  }
  CHECK(fragments > 300);
}

}  // namespace rc::test
