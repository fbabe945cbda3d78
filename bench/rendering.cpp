// Rendering alone: from a Frame to its pixels in memory.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "bench/measurement.h"
#include "bench/props.h"
#include "bench/tables.h"
#include "bench/workloads.h"
#include "gl_backend/gl_backend.h"
#include "golden/agreement.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"

namespace rc::bench {
namespace {

constexpr int rounds = 7;

// A round gives its median frame. Its first ones find the caches cold and the other threads asleep.
constexpr int frames_per_round = 7;

using MakeBackend = std::function<std::unique_ptr<Backend>()>;

MakeBackend rasterizer(const std::string& simd = {}) {
  return [simd] { return raster::make_backend(simd); };
}

Contender renderer(int threads, const MakeBackend& make_backend,
                   const std::function<Animation()>& load) {
  return {threads, [=]() -> Round {
            const std::shared_ptr<Backend> backend = make_backend();
            return [backend, animation = load(), framebuffer = Framebuffer()](int round) mutable {
              std::vector<Frame> frames(frames_per_round);
              for (int i = 0; i < frames_per_round; ++i) {
                frames[i] = animation(round * frames_per_round + i);
              }
              std::vector<double> times(frames_per_round);
              for (int i = 0; i < frames_per_round; ++i) {
                times[i] = time_of([&] { backend->render(frames[i], framebuffer); });
              }
              return median(times);
            };
          }};
}

void check_pictures(const Workload& workload) {
  const Frame frame = workload.load()(7);
  validate(frame);
  const auto ours = raster::make_backend();
  const auto theirs = llvmpipe();
  const Agreement agreement =
      judge_agreement(frame, {*ours, render(*ours, frame)}, {*theirs, render(*theirs, frame)},
                      {.tolerance = workload.tolerance});
  if (!agreement.agrees()) {
    throw std::runtime_error(fmt::format("{}: {}", workload.name, agreement.failure));
  }
}

void check_shader_pictures(const Workload& workload) {
  const Frame frame = workload.load()(7);
  validate(frame);
  require_alike(workload.name, render(*raster::make_backend(), frame), render(*llvmpipe(), frame),
                0.002);
}

// Of llvmpipe and then of each SIMD target, on one thread and on two.
std::string times_and_gains(const std::vector<Measurement>& m) {
  const auto ms = [&](std::size_t i) { return m[i].milliseconds; };
  std::string cells = fmt::format("{:.1f} / {:.1f} | {:.1f} / {:.1f}", ms(0), ms(1), ms(2), ms(3));
  for (std::size_t i = 2; i < m.size(); i += 2) {
    cells += fmt::format(" | {:.1f}× / {:.1f}×", ms(0) / ms(i), ms(1) / ms(i + 1));
  }
  return fmt::format("{} | {:.2f}×", cells, ms(2) / ms(3));
}

void print_against_llvmpipe(std::string_view size, std::span<const Workload> list,
                            void (*check)(const Workload&)) {
  run_apart([] {
    fmt::print("\nAgainst {}.\n", llvmpipe()->renderer());
    std::fflush(stdout);
  });
  const std::string best = raster::simd_targets()[0];
  std::vector<MakeBackend> backends{llvmpipe, rasterizer()};
  const bool also_avx2 = best == "avx512";
  if (also_avx2) backends.push_back(rasterizer("avx2"));
  fmt::print(
      "\n| {}, one / two threads | llvmpipe, ms | {}, ms | Gain |{} Two threads against one | "
      "MB, llvmpipe / ours |\n|---|---|---|---|---|---|{}\n",
      size, best, also_avx2 ? " Gain with avx2 |" : "", also_avx2 ? "---|" : "");

  // Of each contender's times. Their ratios are the means of the ratios.
  std::vector<Measurement> means(2 * backends.size(), {.milliseconds = 1});
  for (const Workload& workload : list) {
    run_apart([&] { check(workload); });
    std::vector<Contender> contenders;
    for (const MakeBackend& backend : backends) {
      for (const int threads : {1, 2}) {
        contenders.push_back(renderer(threads, backend, workload.load));
      }
    }
    const std::vector<Measurement> m = race(contenders, rounds);
    fmt::print("| {} | {} | {:.0f} / {:.0f} |\n", workload.name, times_and_gains(m), m[1].megabytes,
               m[3].megabytes);
    for (std::size_t i = 0; i < m.size(); ++i) {
      means[i].milliseconds *= std::pow(m[i].milliseconds, 1.0 / static_cast<double>(list.size()));
    }
  }
  fmt::print("| **Geometric mean** | {} | |\n", times_and_gains(means));
}

using GBufferJob = std::function<Animation(bool with_gbuffer)>;

GBufferJob engine_views(SceneRequest request) {
  request.input = "/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb";
  request.size = ivec2(512);
  request.views = 24;
  return [request](bool with_gbuffer) mutable -> Animation {
    request.wants_depth = request.wants_normals = request.wants_ids = with_gbuffer;
    return [scene = load_scene(request)](int index) { return scene.frame(index % 24); };
  };
}

GBufferJob torus_frames(int samples) {
  return [samples](bool with_gbuffer) -> Animation {
    return [=, plain = textured_torus()](int index) {
      Frame frame = plain(index);
      frame.passes[0].draws[0].id = 1;
      if (with_gbuffer) frame.passes[0].gbuffer = {true, true, true};
      frame.passes[0].samples = samples;
      return frame;
    };
  };
}

void print_gbuffer(std::string_view name, const GBufferJob& job) {
  fmt::print("| {} |", name);
  for (const MakeBackend& backend : {rasterizer(), MakeBackend(llvmpipe)}) {
    const auto m = race({renderer(1, backend, [&] { return job(false); }),
                         renderer(1, backend, [&] { return job(true); })},
                        2 * rounds);
    fmt::print(" {:.1f} / {:.1f} | {:.2f}× |", m[0].milliseconds, m[1].milliseconds,
               m[1].milliseconds / m[0].milliseconds);
    std::fflush(stdout);
  }
  fmt::print("\n");
}

void print_tenfold(std::string_view what, const std::function<Animation(int factor)>& load) {
  const auto m = race({renderer(2, rasterizer(), [&] { return load(1); }),
                       renderer(2, rasterizer(), [&] { return load(10); })},
                      5);
  print_growth(what, m[0], m[1]);
}

}  // namespace

std::unique_ptr<Backend> llvmpipe() {
  const bool uses_egl = !has_osmesa || std::getenv("RENDER_CUBE_BENCH_EGL") != nullptr;
  return gl::make_backend(uses_egl ? gl::Platform::egl : gl::Platform::osmesa);
}

void print_rendering() {
  print_against_llvmpipe("1080p", workloads(), check_pictures);

  const auto nothing = [] { return [](int) { return frame_of({}); }; };
  const auto m = race({renderer(1, llvmpipe, nothing), renderer(1, rasterizer(), nothing)}, rounds);
  fmt::print("\nAn empty frame takes llvmpipe {:.1f} ms, and us {:.1f}.\n", m[0].milliseconds,
             m[1].milliseconds);
}

void print_shaders() { print_against_llvmpipe("720p", shader_workloads(), check_shader_pictures); }

void profile(std::string_view word, const std::string& simd) {
  std::vector<std::string_view> names;
  for (const auto list : {shader_workloads(), workloads()}) {
    for (const Workload& workload : list) {
      names.push_back(workload.name);
      if (workload.name.find(word) == std::string_view::npos) continue;
      const auto m = race({renderer(1, rasterizer(simd), workload.load)}, 1);
      return fmt::print("{}: {:.2f} ms\n", workload.name, m[0].milliseconds);
    }
  }
  throw std::runtime_error(fmt::format("the workloads are:\n{}", fmt::join(names, "\n")));
}

void print_extras() {
  fmt::print(
      "\n| One thread, without / with depth, normals and ids | Rasterizer, ms | Cost | llvmpipe, "
      "ms | Cost |\n|---|---|---|---|---|\n");
  print_gbuffer("An engine at 512×512", engine_views({}));
  print_gbuffer("With `--msaa 4`", engine_views({.msaa = 4}));
  print_gbuffer("With `--edges`", engine_views({.edges = true}));
  print_gbuffer("With `--samples 4`", engine_views({.samples = 4}));
  print_gbuffer("With `--studio`", engine_views({.studio = true}));
  print_gbuffer("A textured, lit torus at 1080p", torus_frames(1));
  print_gbuffer("With 4× MSAA", torus_frames(4));
}

void print_rendering_growth() {
  print_tenfold("Pixels: the emboss cube, from 1080p", [](int factor) {
    return [factor, cube = workloads()[0].load()](int index) {
      Frame frame = cube(index);
      frame.size = ivec2(vec2(frame.size) * std::sqrt(static_cast<float>(factor)));
      frame.passes.back().size = frame.size;
      return frame;
    };
  });
  print_tenfold("Triangles, from a million",
                [](int factor) { return lit_triangles(1'000'000 * factor); });
  print_tenfold("Draws, from 2,000 objects",
                [](int factor) { return small_objects(2000 * factor); });
  print_tenfold("Lines and points, from a million",
                [](int factor) { return lines_and_points(1'000'000 * factor); });
  print_tenfold("Shaders, from 100, with a draw each",
                [](int factor) { return swarm({.shaders = 100 * factor}); });
  print_tenfold("Uniforms, from 400 vectors in each of 100 draws",
                [](int factor) { return swarm({.draws = 100, .uniforms = 400 * factor}); });
  print_tenfold("Instances, from 2,000",
                [](int factor) { return swarm({.instances = 2000 * factor}); });
}

}  // namespace rc::bench
