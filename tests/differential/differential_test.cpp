#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <map>
#include <numeric>

#include "base/files.h"
#include "images/png.h"
#include "raster/rasterizer.h"
#include "tests/differential/mesa_faults.h"
#include "tests/differential/random_case.h"
#include "tests/gl_backend/fixture.h"
#include "tests/reference/verdict.h"
#include "tests/support/folders.h"
#include "tests/support/random.h"

namespace rc::test {
namespace {

namespace fs = std::filesystem;
using rc::reference::llvmpipe_precision;
using rc::reference::rasterizer_precision;
using rc::reference::Verdict;

// Saves the scene and the pictures, and says where.
std::string save_failure(int seed, const Case& failed, const ScratchFolder& scene,
                         const std::map<std::string, Image>& pictures) {
  const fs::path folder = fs::absolute(fmt::format("failures/{}", seed));
  for (const auto& [name, picture] : pictures) {
    write_file(folder / (name + ".png"), encode_png(picture, PngChannels::rgba));
  }
  fs::copy(scene.path(), folder,
           fs::copy_options::overwrite_existing | fs::copy_options::recursive);
  return fmt::format("{} ({})", folder.string(), failed.description);
}

std::string describe(const char* culprit, const Verdict& verdict) {
  return fmt::format("{} is wrong at {} pixels: {}", culprit, verdict.wrong, verdict.first_wrong);
}

// Every theme meets every variation of the driver's state within so many seeds.
constexpr int fixed_seeds = 220;

std::vector<int> chosen_seeds() {
  std::vector<int> seeds(setting("RENDER_CUBE_CASES", fixed_seeds));
  std::iota(seeds.begin(), seeds.end(), setting("RENDER_CUBE_FIRST_SEED", 0));
  return seeds;
}

// One of the windows that follow the fixed seeds. All are known to pass, so a commit that fails in
// its own has a fault.
std::vector<int> seeds_of_commit() {
  constexpr int windows = 50, width = 55;
  const char* commit = std::getenv("RENDER_CUBE_COMMIT");
  if (commit == nullptr) return {};
  std::vector<int> seeds(width);
  const int window = std::stoi(std::string(commit).substr(0, 7), nullptr, 16) % windows;
  std::iota(seeds.begin(), seeds.end(), fixed_seeds + window * width);
  return seeds;
}

bool is_whole_run(const std::vector<int>& seeds) {
  return seeds.size() >= fixed_seeds && seeds[0] == 0 &&
         std::getenv("RENDER_CUBE_THEME") == nullptr;
}

void check_all_taken(const Choices& choices) {
  for (const auto& [key, names] : choices.offered) {
    INFO("values of " << key);
    CHECK(choices.taken.at(key) == names);
  }
}

}  // namespace

TEST_CASE("the rasterizer draws what the reference allows, on random state and geometry") {
  const auto rasterizer = raster::make_backend();
  std::vector<int> seeds = chosen_seeds();
  std::ranges::copy(seeds_of_commit(), std::back_inserter(seeds));
  Choices choices;
  double drawn = 0, exact = 0, tight = 0;
  for (const int seed : seeds) {
    const ScratchFolder folder;
    const Case rolled = random_case(seed, folder.path());
    const Image ours = render(*rasterizer, rolled.frame);
    const Verdict verdict = judge(rolled.frame, rasterizer_precision, ours);
    if (verdict.wrong > 0) {
      FAIL_CHECK(save_failure(seed, rolled, folder, {{"raster", ours}})
                 << ": " << describe("the rasterizer", verdict));
    }
    if (verdict.drawn >= fewest_visible_pixels) choices.add(rolled.choices);
    drawn += verdict.drawn;
    exact += verdict.exact;
    tight += verdict.tight;
  }
  if (!is_whole_run(seeds)) return;
  check_all_taken(choices);
  // A reference that allowed much would pass anything.
  CHECK(exact / drawn > 0.4);
  CHECK(tight / drawn > 0.9);
}

// Random scenes hardly ever have a sample exactly on an edge.
TEST_CASE("the rasterizer draws what the reference allows, where edges run through samples") {
  const int samples = GENERATE(1, 4);
  const auto rasterizer = raster::make_backend();
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    MeshData mesh;
    for (std::uint32_t i = 0; i < 30; ++i) {
      const ivec2 lattice{random.integer(-8, 8), random.integer(-8, 8)};
      const vec2 sample = samples == 1 ? vec2(0.5F) : vec2(0.375F, 0.875F);
      mesh.positions.emplace_back((vec2(lattice) + sample) / 8.0F, 0);
      mesh.indices.push_back(i);
    }
    Draw counting = draw_of(FixedFunction{.color = vec4(20 / 255.0F)}, mesh);
    counting.state.edit().ops = {.depth = {CompareFunc::always},
                                 .blend = Blend{BlendFactor::one, BlendFactor::one}};
    Frame frame{.size = ivec2(16)};
    frame.add_picture_pass({counting}).samples = samples;
    const Verdict verdict = judge(frame, rasterizer_precision, render(*rasterizer, frame));
    CAPTURE(samples, seed, verdict.first_wrong);
    CHECK(verdict.wrong == 0);
    CHECK(verdict.exact >= verdict.drawn * 9 / 10);  // not where a sliver is extrapolated
  }
}

TEST_CASE("where OpenGL differs from the rasterizer, llvmpipe's precision accounts for it") {
  const auto rasterizer = raster::make_backend();
  const std::vector<int> seeds = chosen_seeds();
  Choices choices;
  for (const int seed : seeds) {
    const ScratchFolder folder;
    const Case rolled = random_case(seed, folder.path());
    const Frame frame = without_mesa_faults(rolled.frame);
    const Image ours = render(*rasterizer, frame), theirs = render(witness(), frame);
    choices.add(rolled.choices);
    const Verdict verdict = judge(frame, llvmpipe_precision, theirs, &ours);
    if (verdict.wrong == 0) continue;
    const Verdict on_ours = judge(frame, rasterizer_precision, ours, &theirs);
    FAIL_CHECK(save_failure(seed, rolled, folder, {{"raster", ours}, {"gl", theirs}})
               << ": " << describe("OpenGL", verdict) << "; "
               << (on_ours.wrong > 0 ? describe("the rasterizer too", on_ours)
                                     : "the rasterizer is right"));
  }
  if (is_whole_run(seeds)) check_all_taken(choices);
}

TEST_CASE("every SIMD target and thread count gives the same pixels") {
  const tbb::global_control more_threads(tbb::global_control::max_allowed_parallelism, 5);
  for (int seed = 0; seed < setting("RENDER_CUBE_CASES", 110); ++seed) {
    Random random(seed);
    const Frame frame = visible_frame(seed);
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
  std::size_t fragments = 0;
  for (int seed = 0; seed < 66; ++seed) {
    Random random(seed);
    const Frame frame = visible_frame(seed);
    const Image colors = render(*raster::make_backend(), frame);
    for (int i = 0; i < 10; ++i) {
      const ivec2 pixel(vec2(frame.size) * random.vector<2>(0.25F, 0.75F));
      const raster::PixelHistory history = raster::explain(frame, pixel);
      CAPTURE(seed, pixel.x, pixel.y);
      CHECK(history.color == colors.at(pixel.x, pixel.y));
      fragments += history.samples[0].fragments.size();
    }
  }
  CHECK(fragments > 300);
}

}  // namespace rc::test
