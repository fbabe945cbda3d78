// Real programs that use shaders, under `render-cube run` and on llvmpipe.
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include "base/text.h"
#include "bench/tables.h"
#include "images/image_decoder.h"

namespace rc::bench {
namespace {

namespace fs = std::filesystem;

// A script of tests/clients/programs.
struct Client {
  std::string_view name;
  std::string_view script;
  int frames;
  std::string python = "/usr/bin/python3";
  std::string options;  // of `run`
};

fs::path client_file(bool is_ours, std::string_view extension) {
  return fs::path(BENCH_FOLDER) / fmt::format("client-{}.{}", is_ours ? "ours" : "mesa", extension);
}

// Each run adds lines such as "first 0.412 wall 0.405 cpu" to a log.
Contender logging(const Client& client, bool is_ours) {
  fs::remove(client_file(is_ours, "txt"));
  const fs::path script = fs::path(SOURCE_FOLDER) / "tests/clients/programs" / client.script;
  const std::string command = fmt::format(
      "LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DISABLE=true PYOPENGL_PLATFORM=egl "
      "PYTHONDONTWRITEBYTECODE=1 {} {} {} {} {} >> {}",
      is_ours ? shell_quote(RENDER_CUBE_PROGRAM) + " run " + client.options + " --" : "",
      shell_quote(client.python), shell_quote(script.string()),
      shell_quote(client_file(is_ours, "png").string()), client.frames,
      shell_quote(client_file(is_ours, "txt").string()));
  return program(2, {"/bin/sh", "-c", command});
}

// The median of the lines that start with `kind`, without the warm-up's.
double logged_milliseconds(bool is_ours, std::string_view kind) {
  std::ifstream log(client_file(is_ours, "txt"));
  std::vector<double> times;
  for (std::string line; std::getline(log, line);) {
    if (line.starts_with(kind)) times.push_back(1000 * std::stod(line.substr(kind.size())));
  }
  if (times.size() < 2) throw std::runtime_error("a client printed no times");
  return median({times.begin() + 1, times.end()});
}

std::string times_and_gain(std::string_view kind) {
  const double theirs = logged_milliseconds(false, kind);
  const double ours = logged_milliseconds(true, kind);
  return fmt::format("{:.1f} / {:.1f} | {:.1f}×", theirs, ours, theirs / ours);
}

void print_client(const Client& client) {
  const auto m = race({logging(client, false), logging(client, true)}, 3);
  // Drivers draw multisampled lines each in their own way.
  require_alike(client.name, load_image(client_file(true, "png")),
                load_image(client_file(false, "png")), 0.01, 16);
  fmt::print("| {} | {} | {} | {:.0f} / {:.0f} |\n", client.name, times_and_gain("first "),
             client.frames > 1 ? times_and_gain("later ") : "|", m[0].megabytes, m[1].megabytes);
}

}  // namespace

void print_clients() {
  fmt::print(
      "\n| 640×480, two threads, llvmpipe / ours | First frame, ms | Gain | Later frames, ms | "
      "Gain "
      "| MB |\n|---|---|---|---|---|---|\n");
  print_client({"VTK", "vtk_scene.py", 21});
  print_client({"ModernGL", "moderngl_scene.py", 21});
  print_client({"Open3D", "open3d_scene.py", 21});
  print_client({"F3D, as a whole process", "f3d_scene.py", 1});
  if (const char* python = std::getenv("PYRENDER_PYTHON")) {
    // Over OSMesa it makes a new context, and so compiles again, for every frame.
    print_client({"pyrender, over EGL", "pyrender_scene.py", 21, python, "--claim-version 4.1"});
  } else {
    fmt::print("\nFor a row of pyrender, set PYRENDER_PYTHON to a Python that has it.\n");
  }
}

}  // namespace rc::bench
