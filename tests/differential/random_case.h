// RENDER_CUBE_CASES, RENDER_CUBE_FIRST_SEED and RENDER_CUBE_THEME choose a longer or another run.
#pragma once

#include <filesystem>
#include <string>

#include "frame/backend.h"
#include "tests/differential/generator/random_scene.h"

namespace rc::test {

// Of an environment variable.
int setting(const char* name, int fallback);

// Themes take turns, unless one is chosen.
Theme theme_of(int seed);

struct Case {
  Frame frame;
  std::string description;
  Image colors;
};

// A case that is unfair or draws next to nothing is rolled again. The scene is left in `folder`.
Case random_case(int seed, float scale, Backend& backend, const std::filesystem::path& folder,
                 Choices& choices);

// For tests that need only many kinds of state.
Case small_case(int seed, Backend& backend);

}  // namespace rc::test
