// render-cube-bench [TABLE...]: prints those tables, or all.
// render-cube-bench profile WORD [SIMD]: draws one workload on the rasterizer alone.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string_view>

#include "bench/tables.h"
#include "golden/difference.h"

namespace rc::bench {

void require_alike(std::string_view name, const Image& ours, const Image& theirs, double share,
                   int levels) {
  const Difference difference =
      measure_difference(theirs, ours, pixel_errors(theirs, ours), levels);
  if (!difference.within(std::llround(share * static_cast<double>(ours.pixels.size())))) {
    throw std::runtime_error(fmt::format("{}: {}", name, describe(difference)));
  }
}

void print_growth(std::string_view what, const Measurement& from, const Measurement& to) {
  fmt::print("| {} | {:.1f} → {:.1f} | {:.1f}× | {:.0f} → {:.0f} | {:.1f}× |\n", what,
             from.milliseconds, to.milliseconds, to.milliseconds / from.milliseconds,
             from.megabytes, to.megabytes, to.megabytes / from.megabytes);
}

}  // namespace rc::bench

int main(int argc, char** argv) try {
  using namespace rc::bench;
  if ((argc == 3 || argc == 4) && std::string_view(argv[1]) == "profile") {
    profile(argv[2], argc == 4 ? argv[3] : "");
    return 0;
  }
  const std::set<std::string_view> all{"rendering", "shaders", "extras",  "programs",
                                       "clients",   "process", "loading", "scaling"};
  const auto chosen = argc > 1 ? std::set<std::string_view>(argv + 1, argv + argc) : all;
  if (!std::ranges::includes(all, chosen)) {
    throw std::runtime_error(fmt::format("the tables are {}", fmt::join(all, ", ")));
  }
  if (chosen.contains("rendering")) print_rendering();
  if (chosen.contains("shaders")) {
    print_shaders();
    print_shader_start();
  }
  if (chosen.contains("extras")) print_extras();
  if (chosen.contains("programs")) print_programs();
  if (chosen.contains("clients")) print_clients();
  if (chosen.contains("process")) print_whole_process();
  if (chosen.contains("loading")) print_loading();
  if (chosen.contains("scaling")) {
    fmt::print("\n| Ten times the | ms | Growth | MB | Growth |\n|---|---|---|---|---|\n");
    print_rendering_growth();
    print_batch_growth();
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
