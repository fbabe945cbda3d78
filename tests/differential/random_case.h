// RENDER_CUBE_CASES, RENDER_CUBE_FIRST_SEED and RENDER_CUBE_THEME choose a longer or another run.
#pragma once

#include <filesystem>
#include <string>

#include "frame/frame.h"
#include "tests/differential/generator/random_scene.h"

namespace rc::test {

// Of an environment variable.
int setting(const char* name, int fallback);

// Themes take turns, unless one is chosen.
Theme theme_of(int seed);

inline constexpr int fewest_visible_pixels = 20;

struct Case {
  Frame frame;
  std::string description;
  Choices choices;
};

// The scene is left in `folder`. Later attempts roll the same theme again.
Case random_case(int seed, const std::filesystem::path& folder, int attempt = 0);

// For tests that need only many kinds of state. One that draws next to nothing is rolled again.
Frame visible_frame(int seed);

}  // namespace rc::test
