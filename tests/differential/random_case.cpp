#include "tests/differential/random_case.h"

#include <algorithm>
#include <cstdlib>

#include "raster/rasterizer.h"
#include "scenes/scene.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace rc::test {

int setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : fallback;
}

Theme theme_of(int seed) {
  const auto& names = names_of<Theme>();
  const char* chosen = std::getenv("RENDER_CUBE_THEME");
  if (chosen == nullptr) return static_cast<Theme>(seed % names.size());
  REQUIRE(std::ranges::count(names, chosen) == 1);
  return static_cast<Theme>(std::ranges::find(names, chosen) - names.begin());
}

Case random_case(int seed, const std::filesystem::path& folder, int attempt) {
  const Theme theme = theme_of(seed);
  const int roll = seed + 1'000'000 * attempt;
  Case result{.description = std::string(name_of(theme))};
  result.frame =
      load_scene({.input = write_random_scene(roll, theme, folder, result.choices)}).frame(0);
  if (theme == Theme::driver_state) {
    result.description += ", " + vary_driver_state(roll, result.frame);
    validate(result.frame);
  }
  return result;
}

Frame visible_frame(int seed) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const ScratchFolder folder;
    Frame frame = random_case(seed, folder.path(), attempt).frame;
    const Image colors = render(*raster::make_backend(), frame);
    const auto background = std::ranges::count(colors.pixels, frame.clear_color());
    if (std::ssize(colors.pixels) - background >= fewest_visible_pixels) return frame;
  }
  FAIL("seed " << seed << " draws nothing");
  return {};
}

}  // namespace rc::test
