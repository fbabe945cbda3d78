// Unmodified OpenGL programs, on our driver and on Mesa's OSMesa.
#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "base/text.h"
#include "bench/tables.h"
#include "images/image_decoder.h"

namespace rc::bench {
namespace {

constexpr int turns = 3;
constexpr int frames_per_turn = 9;

std::filesystem::path picture_of(bool is_ours) {
  return std::filesystem::path(BENCH_FOLDER) / (is_ours ? "ours.png" : "mesa.png");
}

// The program takes a number of frames and a picture's path, and prints its renderer and its time.
Contender timing_itself(const std::string& command, bool is_ours, int threads) {
  const Round round = [=](int /*index*/) {
    if (!is_ours) setenv("LD_LIBRARY_PATH", MESA_FOLDER, 1);
    const std::string whole = fmt::format("{} {} {}", command, frames_per_turn,
                                          shell_quote(picture_of(is_ours).string()));
    std::FILE* output = popen(whole.c_str(), "r");
    std::array<char, 32> renderer{};
    double milliseconds = 0;
    const bool is_read = output != nullptr &&
                         std::fscanf(output, "%31s%*[^\n]%lf", renderer.data(), &milliseconds) == 2;
    if (output == nullptr || pclose(output) != 0 || !is_read ||
        std::string_view(renderer.data()) != (is_ours ? "render-cube" : "llvmpipe")) {
      throw std::runtime_error(whole + " failed, or ran on another renderer");
    }
    return milliseconds;
  };
  return {threads, [round] { return Round(round); }};
}

// Returns the gain on one thread.
double print_program(std::string_view name, const std::string& command) {
  const auto m = race({timing_itself(command, false, 1), timing_itself(command, false, 2),
                       timing_itself(command, true, 1), timing_itself(command, true, 2)},
                      turns);
  require_alike(name, load_image(picture_of(true)), load_image(picture_of(false)), 0.01);
  const double gain = m[0].milliseconds / m[2].milliseconds;
  fmt::print("| {} | {:.1f} / {:.1f} | {:.1f} / {:.1f} | {:.1f}× / {:.1f}× | {:.0f} / {:.0f} |\n",
             name, m[0].milliseconds, m[1].milliseconds, m[2].milliseconds, m[3].milliseconds, gain,
             m[1].milliseconds / m[3].milliseconds, m[1].megabytes, m[3].megabytes);
  return gain;
}

}  // namespace

void print_programs() {
  if (!has_osmesa) return fmt::print("\nThe programs' table needs Mesa's OSMesa.\n");
  fmt::print(
      "\n| One / two threads | llvmpipe, ms | Ours, ms | Gain | MB, llvmpipe / ours "
      "|\n|---|---|---|---|---|\n");
  print_program("5,000 immediate-mode batches, 1080p",
                shell_quote(BENCH_FOLDER "/gl-program") + " batches 1920x1080");
  print_program("1,000 updates of 8×8 texels in a 2048² atlas, each with a draw",
                shell_quote(BENCH_FOLDER "/gl-program") + " atlas 640x480");
  double product = 1;
  for (const std::string_view model : {"humanoid/humanoid", "flag/flag"}) {
    for (const std::string_view size : {"84x84", "640x480"}) {
      product *= print_program(
          fmt::format("MuJoCo, {}, {}", model.substr(model.find('/') + 1), size),
          fmt::format("{} /usr/share/mujoco/model/{}.xml {}",
                      shell_quote(BENCH_FOLDER "/../tests/clients/mujoco_frames"), model, size));
    }
  }
  fmt::print("| **MuJoCo, geometric mean** | | | **{:.1f}×** | |\n", std::pow(product, 0.25));
}

}  // namespace rc::bench
