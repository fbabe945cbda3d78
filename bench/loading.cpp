// From a model's file to a 512×512 PNG, beside F3D.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <stdexcept>

#include "base/files.h"
#include "bench/measurement.h"
#include "bench/model_files.h"
#include "bench/tables.h"
#include "images/image_decoder.h"

namespace rc::bench {
namespace {

// Neither program may win by drawing nothing.
void check_shows_model(const std::filesystem::path& picture) {
  const Image image = load_image(picture);
  const auto background = std::ranges::count(image.pixels, image.pixels[0]);
  if (image.size() != ivec2(512) || background > std::ssize(image.pixels) * 9 / 10) {
    throw std::runtime_error(picture.string() + " does not show the model");
  }
}

// Returns the gain.
double print_loading_row(std::string_view title, const std::filesystem::path& model,
                         std::string (*make)()) {
  run_apart([&] { write_file(model, make()); });
  const std::string ours = model.string() + ".png";
  const std::string theirs = model.string() + ".f3d.png";
  const auto m =
      race({program(2, {"/usr/bin/env", "f3d", model, "--dry-run", "--quiet",
                        "--resolution=512,512", "--output", theirs}),
            program(2, {RENDER_CUBE_PROGRAM, model, "-q", "--size", "512x512", "-o", ours})},
           5);
  check_shows_model(ours);
  check_shows_model(theirs);
  const double gain = m[0].milliseconds / m[1].milliseconds;
  fmt::print("| {} | {:.0f} | {:.0f} | {:.0f} | {:.1f}× | {:.0f} | {:.0f} |\n", title,
             static_cast<double>(std::filesystem::file_size(model)) / (1 << 20), m[0].milliseconds,
             m[1].milliseconds, gain, m[0].megabytes, m[1].megabytes);
  return gain;
}

}  // namespace

void print_loading() {
  if (std::getenv("DISPLAY") == nullptr) {
    throw std::runtime_error("F3D needs a display; run this under xvfb-run");
  }
  const auto folder = std::filesystem::path(RENDER_CUBE_PROGRAM).parent_path() / "bench/models";
  fmt::print(
      "\n| Two threads, to 512×512 | File, MB | F3D, ms | Ours, ms | Gain | F3D, MB | Ours, MB "
      "|\n|---|---|---|---|---|---|---|\n");
  double product = print_loading_row("GLB, a million triangles", folder / "large.glb", large_glb);
  product *= print_loading_row("OBJ, a million triangles", folder / "large.obj", large_obj);
  product *= print_loading_row("STL, a million triangles", folder / "large.stl", large_stl);
  product *= print_loading_row("GLB, five 2048² JPEGs", folder / "textured.glb", textured_glb);
  fmt::print("| Geometric mean | | | | {:.1f}× | | |\n", std::sqrt(std::sqrt(product)));
  std::filesystem::remove_all(folder);
}

}  // namespace rc::bench
