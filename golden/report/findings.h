// Results in words, which every report shares.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "golden/results.h"

namespace rc {

// One thing that failed or was updated. Its text is not yet escaped for any medium.
struct Finding {
  std::string headline;
  std::vector<std::string> details;
  std::string cause;           // for an index, where the headline doesn't say it
  std::string extent;          // likewise, such as "3 pixels, by up to 12 levels"
  std::optional<ivec2> pixel;  // the one to look at first
  std::string command;         // that explains that pixel
  std::string caveat;          // about the command
  const Evidence* evidence = nullptr;
  std::string expected_name;
  std::string actual_name;
  std::string diff_name = "Difference";
  bool looks_the_same = false;  // no pixel differs, so one picture shows both
};

// They point into `scene`.
std::vector<Finding> findings_of(const SceneResult& scene, const RunDescription& run);

// The headline, and the rest indented under it.
std::vector<std::string> lines_of(const Finding& finding);

// For a scene that passed, such as "3 frames; agrees with osmesa, 12 outliers".
std::string remark_on(const SceneResult& scene);

// Such as "5 scenes: 3 passed, 2 failed".
std::string summary_of(const CheckResults& results);

}  // namespace rc
