// render-cube-bench [TABLE...]: prints those tables, or all.
// render-cube-bench profile WORD [SIMD]: draws one workload on the rasterizer alone.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string_view>

#include "bench/tables.h"
#include "golden/difference.h"

namespace rc::bench {
namespace {

void print_scaling() {
  fmt::print("\n| Ten times the | ms | Growth | MB | Growth |\n|---|---|---|---|---|\n");
  print_rendering_growth();
  print_batch_growth();
}

struct Table {
  std::string_view name;
  void (*print)();
};

constexpr std::array<Table, 11> tables{{{"rendering", print_rendering},
                                        {"shaders", print_shaders},
                                        {"start", print_shader_start},
                                        {"extras", print_extras},
                                        {"programs", print_programs},
                                        {"python", print_python_mujoco},
                                        {"clients", print_clients},
                                        {"glmark2", print_glmark2},
                                        {"process", print_whole_process},
                                        {"loading", print_loading},
                                        {"scaling", print_scaling}}};

}  // namespace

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
  const std::set<std::string_view> chosen(argv + 1, argv + argc);
  std::array<std::string_view, tables.size()> names;
  std::ranges::transform(tables, names.begin(), &Table::name);
  for (const std::string_view name : chosen) {
    if (std::ranges::count(names, name) == 0)
      throw std::runtime_error(fmt::format("the tables are {}", fmt::join(names, ", ")));
  }
  for (const Table& table : tables) {
    if (chosen.empty() || chosen.contains(table.name)) table.print();
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
