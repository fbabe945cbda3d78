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
  std::optional<ivec2> pixel;  // the one to look at first
  std::string command;         // that explains that pixel
  const Evidence* evidence = nullptr;
  std::string expected_name = "golden";
  std::string actual_name = "this run";
};

// They point into `scene`.
std::vector<Finding> findings_of(const SceneResult& scene);

// The headline, and the rest indented under it.
std::vector<std::string> lines_of(const Finding& finding);

// For a scene that passed, such as "3 frames; agrees with osmesa, 12 outliers".
std::string remark_on(const SceneResult& scene);

// Such as "5 scenes: 3 passed, 2 failed".
std::string summary_of(const CheckResults& results);

}  // namespace rc
