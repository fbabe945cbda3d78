// Unmodified OpenGL programs, on our driver and on llvmpipe.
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

namespace fs = std::filesystem;

constexpr int turns = 3;
constexpr int frames_per_turn = 9;

fs::path picture_of(bool is_ours) {
  return fs::path(BENCH_FOLDER) / (is_ours ? "ours.png" : "mesa.png");
}

// The program takes a number of frames and a picture's path, and prints its renderer and its time.
Contender timing_itself(const std::string& command, bool is_ours, int threads) {
  const Round round = [=](int /*index*/) {
    const std::string whole = fmt::format("{} {} {}", command, frames_per_turn,
                                          shell_quote(picture_of(is_ours).string()));
    std::FILE* output = popen(whole.c_str(), "r");
    std::array<char, 32> renderer{};
    double milliseconds = 0;
    // The last space reads to the end, or the program might write to a closed pipe.
    const bool is_read = output != nullptr && std::fscanf(output, "%31s%*[^\n]%lf ms ",
                                                          renderer.data(), &milliseconds) == 2;
    if (output == nullptr || pclose(output) != 0 || !is_read ||
        std::string_view(renderer.data()) != (is_ours ? "render-cube" : "llvmpipe")) {
      throw std::runtime_error(whole + " failed, or ran on another renderer");
    }
    return milliseconds;
  };
  return {threads, [round] { return Round(round); }};
}

// What comes before a command, so that it finds each driver.
struct Launchers {
  std::string theirs, ours;
};

// Returns the gain on one thread.
double print_program(std::string_view name, const Launchers& launchers,
                     const std::string& command) {
  const std::string theirs = launchers.theirs + command, ours = launchers.ours + command;
  const auto m = race({timing_itself(theirs, false, 1), timing_itself(theirs, false, 2),
                       timing_itself(ours, true, 1), timing_itself(ours, true, 2)},
                      turns);
  require_alike(name, load_image(picture_of(true)), load_image(picture_of(false)), 0.01);
  const double gain = m[0].milliseconds / m[2].milliseconds;
  fmt::print("| {} | {:.1f} / {:.1f} | {:.1f} / {:.1f} | {:.1f}× / {:.1f}× | {:.0f} / {:.0f} |\n",
             name, m[0].milliseconds, m[1].milliseconds, m[2].milliseconds, m[3].milliseconds, gain,
             m[1].milliseconds / m[3].milliseconds, m[1].megabytes, m[3].megabytes);
  return gain;
}

void print_program_heading() {
  fmt::print(
      "\n| One / two threads | llvmpipe, ms | Ours, ms | Gain | MB, llvmpipe / ours "
      "|\n|---|---|---|---|---|\n");
}

void print_mujoco(std::string_view name, const Launchers& launchers, const std::string& program,
                  const fs::path& flag) {
  double product = 1;
  for (const fs::path& model : {fs::path("/usr/share/mujoco/model/humanoid/humanoid.xml"), flag}) {
    for (const std::string_view size : {"84x84", "640x480"}) {
      product *=
          print_program(fmt::format("{}, {}, {}", name, model.stem().string(), size), launchers,
                        fmt::format("{} {} {}", program, shell_quote(model.string()), size));
    }
  }
  fmt::print("| **{}, geometric mean** | | | **{:.1f}×** | |\n", name, std::pow(product, 0.25));
}

}  // namespace

void print_programs() {
  if (!has_osmesa) return fmt::print("\nThe programs' table needs Mesa's OSMesa.\n");
  const Launchers osmesa{.theirs = fmt::format("LD_LIBRARY_PATH={} ", shell_quote(MESA_FOLDER))};
  print_program_heading();
  print_program("5,000 immediate-mode batches, 1080p", osmesa,
                shell_quote(BENCH_FOLDER "/gl-program") + " batches 1920x1080");
  print_program("1,000 updates of 8×8 texels in a 2048² atlas, each with a draw", osmesa,
                shell_quote(BENCH_FOLDER "/gl-program") + " atlas 640x480");
  print_mujoco("MuJoCo", osmesa, shell_quote(BENCH_FOLDER "/../tests/clients/mujoco_frames"),
               "/usr/share/mujoco/model/flag/flag.xml");
}

// This version cannot read the older one's flag.
void print_python_mujoco() {
  const char* python = std::getenv("MUJOCO_PYTHON");
  if (python == nullptr)
    return fmt::print(
        "\nFor MuJoCo from Python, set MUJOCO_PYTHON to a conda Python that has it.\n");
  const Launchers egl{"MUJOCO_GL=egl LIBGL_ALWAYS_SOFTWARE=1 ",
                      fmt::format("MUJOCO_GL=egl {} run -- ", shell_quote(RENDER_CUBE_PROGRAM))};
  print_program_heading();
  print_mujoco("MuJoCo from Python", egl,
               fmt::format("{} {}", shell_quote(python),
                           shell_quote(SOURCE_FOLDER "/bench/mujoco_frames.py")),
               fs::path(python).parent_path() / "../share/mujoco/model/flex/flag.xml");
}

}  // namespace rc::bench
