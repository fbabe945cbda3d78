// Whole processes, from the command to the PNG files.
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "base/files.h"
#include "bench/measurement.h"
#include "bench/model_files.h"
#include "bench/tables.h"
#include "golden/agreement.h"
#include "images/image_decoder.h"
#include "raster/rasterizer.h"
#include "scenes/scene.h"

namespace rc::bench {
namespace {

namespace fs = std::filesystem;

// The emboss cube: a still, or a turntable.
struct Job {
  ivec2 size;
  int frames;
};

fs::path output_folder(std::string_view contender) {
  return fs::path(BENCH_FOLDER) / "output" / contender;
}

Contender ours(Job job, const std::string& backend, const fs::path& folder) {
  std::vector<std::string> command{RENDER_CUBE_PROGRAM,
                                   "-q",
                                   "-t",
                                   "emboss",
                                   "-b",
                                   backend,
                                   "--size",
                                   fmt::format("{}x{}", job.size.x, job.size.y),
                                   "-o",
                                   folder / "#.png"};
  if (job.frames > 1) command.insert(command.end(), {"--turntable", std::to_string(job.frames)});
  return program(2, command);
}

Contender plain(Job job) {
  fs::create_directories(output_folder("plain"));
  return program(2,
                 {fs::path(BENCH_FOLDER) / "plain-osmesa", std::to_string(job.size.x),
                  std::to_string(job.size.y), std::to_string(job.frames), output_folder("plain")});
}

void check_last_picture(Job job, std::string_view contender) {
  const int last = job.frames - 1;
  const auto turntable = last > 0 ? std::optional(job.frames) : std::nullopt;
  const Frame frame =
      load_scene({.technique = "emboss", .size = job.size, .turntable = turntable}).frame(last);
  const auto backend = raster::make_backend();
  const Image theirs = load_image(output_folder(contender) / fmt::format("{}.png", last));
  const Agreement agreement = judge_agreement(
      frame, {*backend, to_picture(render(*backend, frame), frame)}, {*llvmpipe(), theirs});
  if (!agreement.agrees()) {
    throw std::runtime_error(fmt::format("{}: {}", contender, agreement.failure));
  }
}

double kilobytes_in(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const auto& file : fs::directory_iterator(folder)) bytes += file.file_size();
  return static_cast<double>(bytes) / 1024;
}

void print_job(std::string_view title, Job job, int runs) {
  fs::remove_all(output_folder(""));
  std::vector<std::string> contenders{"egl", "raster"};
  if (has_osmesa) contenders = {"plain", "osmesa", "raster"};
  std::vector<Contender> programs;
  programs.reserve(contenders.size());
  for (const std::string& name : contenders)
    programs.push_back(name == "plain" ? plain(job) : ours(job, name, output_folder(name)));
  const auto m = race(programs, runs);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    run_apart([&] { check_last_picture(job, contenders[i]); });
    fmt::print("| {} | {} | {:.1f} | {:.1f}× | {:.0f} | {:.0f} |\n", i == 0 ? title : "",
               contenders[i], m[i].milliseconds / job.frames, m[0].milliseconds / m[i].milliseconds,
               kilobytes_in(output_folder(contenders[i])) / job.frames, m[i].megabytes);
  }
}

}  // namespace

void print_whole_process() {
  fmt::print(
      "\n| Two threads | Program | ms a frame | Gain | KB a file | MB "
      "|\n|---|---|---|---|---|---|\n");
  print_job("One 640×480 picture", {{640, 480}, 1}, 21);
  print_job("60 frames at 1080p", {{1920, 1080}, 60}, 3);
  fs::remove_all(output_folder(""));
}

void print_shader_start() {
  if (!has_osmesa) return fmt::print("\nA shader's cold start needs Mesa's OSMesa.\n");
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  fs::create_directories(output_folder(""));
  const fs::path our_file = output_folder("ours.png");
  const fs::path their_file = output_folder("plain.png");
  fmt::print(
      "\n| From a cold start to a 640×480 PNG, two threads | Plain OSMesa, ms | Ours, ms | Gain | "
      "MB, OSMesa / ours |\n|---|---|---|---|---|\n");
  for (const char* name : {"plasma.frag", "clouds.frag", "march.frag"}) {
    const fs::path shader = fs::path(SOURCE_FOLDER) / "bench/shaders" / name;
    const auto m =
        race({program(2, {fs::path(BENCH_FOLDER) / "plain-shadertoy", shader, their_file}),
              program(2, {RENDER_CUBE_PROGRAM, shader, "-q", "-o", our_file})},
             11);
    require_alike(name, load_image(our_file), load_image(their_file), 0.002);
    fmt::print("| `{}` | {:.1f} | {:.1f} | {:.1f}× | {:.0f} / {:.0f} |\n", name, m[0].milliseconds,
               m[1].milliseconds, m[0].milliseconds / m[1].milliseconds, m[0].megabytes,
               m[1].megabytes);
  }
  unsetenv("MESA_SHADER_CACHE_DISABLE");
  fs::remove_all(output_folder(""));
}

void print_batch_growth() {
  const auto print_tenfold = [](std::string_view what, int count, const auto& contender) {
    const auto m = race({contender(count), contender(10 * count)}, 3);
    print_growth(fmt::format("{}, from {}", what, count), m[0], m[1]);
  };
  print_tenfold("Frames to PNG files", 30, [](int count) {
    return ours({{1920, 1080}, count}, "raster", output_folder(fmt::format("frames-{}", count)));
  });

  const fs::path model = output_folder("ring.glb");
  write_file(model, small_glb());
  print_tenfold("Models in a folder, at 256×256", 100, [&](int count) {
    const fs::path folder = output_folder(std::to_string(count));
    fs::create_directories(folder);
    for (int i = 0; i < count; ++i) fs::copy_file(model, folder / fmt::format("{}.glb", i));
    return program(2, {RENDER_CUBE_PROGRAM, folder, "-q", "--size", "256x256", "-o",
                       output_folder("thumbnails") / "{name}.png"});
  });
  print_tenfold("Views with depth, at 512×512", 50, [&](int count) {
    const fs::path folder = output_folder(fmt::format("views-{}", count));
    return program(2, {RENDER_CUBE_PROGRAM, model, "-q", "--size", "512x512", "--views",
                       std::to_string(count), "-o", folder / "#.png", "--depth", folder / "#.npy"});
  });
  fs::remove_all(output_folder(""));
}

}  // namespace rc::bench
