// render-cube-bench [TABLE...]: prints those tables, or all.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "bench/tables.h"

namespace rc::bench {

void print_growth(std::string_view what, const Measurement& from, const Measurement& to) {
  fmt::print("| {} | {:.1f} → {:.1f} | {:.1f}× | {:.0f} → {:.0f} | {:.1f}× |\n", what,
             from.milliseconds, to.milliseconds, to.milliseconds / from.milliseconds,
             from.megabytes, to.megabytes, to.megabytes / from.megabytes);
}

}  // namespace rc::bench

int main(int argc, char** argv) try {
  using namespace rc::bench;
  const std::set<std::string_view> all{"rendering", "extras",  "programs",
                                       "process",   "loading", "scaling"};
  const auto chosen = argc > 1 ? std::set<std::string_view>(argv + 1, argv + argc) : all;
  if (!std::ranges::includes(all, chosen)) {
    throw std::runtime_error(fmt::format("the tables are {}", fmt::join(all, ", ")));
  }
  if (chosen.contains("rendering")) print_rendering();
  if (chosen.contains("extras")) print_extras();
  if (chosen.contains("programs")) print_programs();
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
