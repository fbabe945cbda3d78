#include "tests/differential/random_case.h"

#include <algorithm>
#include <cstdlib>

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

Case random_case(int seed, float scale, Backend& backend, const std::filesystem::path& folder,
                 Choices& choices) {
  constexpr int fewest_pixels = 20;  // for a mean error to mean something
  const Theme theme = theme_of(seed);
  for (int attempt = 0; attempt < 20; ++attempt) {
    Choices with_these = choices;
    // The state too is rolled again: Mesa misplaces a polygon stipple that it had at another size.
    const int roll = seed + 1'000'000 * attempt;
    const std::filesystem::path scene = write_random_scene(roll, theme, scale, folder, with_these);
    Case result{load_scene({.input = scene}).frame(0), std::string(name_of(theme))};
    if (theme == Theme::driver_state) {
      result.description += ", " + vary_driver_state(roll, result.frame);
      validate(result.frame);
    }
    if (!is_fair(result.frame)) continue;
    result.colors = render(backend, result.frame);
    const auto background = std::ranges::count(result.colors.pixels, result.frame.clear_color());
    if (std::ssize(result.colors.pixels) - background < fewest_pixels) continue;
    choices = with_these;
    return result;
  }
  FAIL("seed " << seed << " draws nothing");
  return {};
}

Case small_case(int seed, Backend& backend) {
  const ScratchFolder folder;
  Choices ignored;
  return random_case(seed, 0.3F, backend, folder.path(), ignored);
}

}  // namespace rc::test
