#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "base/files.h"
#include "golden/agreement.h"
#include "images/png.h"
#include "raster/rasterizer.h"
#include "tests/differential/random_case.h"
#include "tests/gl_backend/fixture.h"
#include "tests/support/folders.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

namespace fs = std::filesystem;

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
