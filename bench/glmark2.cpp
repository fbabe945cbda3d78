// glmark2's default scenes, off screen, under `render-cube run` and on llvmpipe.
#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.h"
#include "bench/tables.h"

namespace rc::bench {
namespace {

// Its scenes move by the clock. So both sides draw the same stretch of time, and not as many
// frames.
constexpr double seconds_per_scene = 0.3;

std::filesystem::path glmark2_log(bool is_ours) {
  return std::filesystem::path(BENCH_FOLDER) / (is_ours ? "glmark2-ours.txt" : "glmark2-mesa.txt");
}

// The warm-up only fills llvmpipe's shader cache.
Contender glmark2(bool is_ours) {
  std::filesystem::remove(glmark2_log(is_ours));
  const Round round = [is_ours](int index) {
    const std::string arguments = index == 0
                                      ? "nframes=1 > /dev/null"
                                      : fmt::format("duration={} >> {}", seconds_per_scene,
                                                    shell_quote(glmark2_log(is_ours).string()));
    const std::string command =
        fmt::format("LIBGL_ALWAYS_SOFTWARE=1 {} glmark2 --off-screen -b :{} 2>&1",
                    is_ours ? shell_quote(RENDER_CUBE_PROGRAM) + " run --" : "", arguments);
    return time_of([&] { run_program({"/bin/sh", "-c", command}); });
  };
  return {2, [round] { return Round(round); }};
}

// The logarithms of the median times of each scene's variants, from lines such as
// "[build] use-vbo=true: FPS: 137 FrameTime: 7.309 ms".
std::map<std::string, std::vector<double>> logged_scenes(bool is_ours) {
  constexpr std::string_view label = "FrameTime:";
  std::map<std::string, std::vector<double>> times;
  std::ifstream log(glmark2_log(is_ours));
  for (std::string line; std::getline(log, line);) {
    const auto has = [&](std::string_view text) { return line.find(text) != std::string::npos; };
    if ((has("GL_RENDERER") && !has(is_ours ? "render-cube" : "llvmpipe")) ||
        (line.starts_with('[') && !has(label))) {
      throw std::runtime_error("glmark2 printed " + line);
    }
    if (!line.starts_with('[')) continue;
    times[line.substr(0, line.find("FPS:"))].push_back(
        std::stod(line.substr(line.find(label) + label.size())));
  }
  std::map<std::string, std::vector<double>> scenes;
  for (const auto& [variant, runs] : times)
    scenes[variant.substr(1, variant.find(']') - 1)].push_back(std::log(median(runs)));
  return scenes;
}

void print_scene(std::string_view name, const std::vector<double>& theirs,
                 const std::vector<double>& ours) {
  const auto mean = [](const std::vector<double>& logarithms) {
    return std::exp(std::reduce(logarithms.begin(), logarithms.end()) /
                    static_cast<double>(logarithms.size()));
  };
  fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.1f}× |\n", name, ours.size(), mean(theirs),
             mean(ours), mean(theirs) / mean(ours));
}

}  // namespace

void print_glmark2() {
  const auto m = race({glmark2(false), glmark2(true)}, 3);
  fmt::print(
      "\n| glmark2, 800×600, two threads | Variants | llvmpipe, ms | Ours, ms | Gain "
      "|\n|---|---|---|---|---|\n");
  const auto theirs = logged_scenes(false);
  std::vector<double> all_theirs, all_ours;
  for (const auto& [scene, ours] : logged_scenes(true)) {
    print_scene(scene, theirs.at(scene), ours);
    all_theirs.insert(all_theirs.end(), theirs.at(scene).begin(), theirs.at(scene).end());
    all_ours.insert(all_ours.end(), ours.begin(), ours.end());
  }
  print_scene("**Geometric mean**", all_theirs, all_ours);
  fmt::print("\nllvmpipe takes {:.0f} MB, and we take {:.0f}.\n", m[0].megabytes, m[1].megabytes);
}

}  // namespace rc::bench
