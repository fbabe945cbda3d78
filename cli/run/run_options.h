#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/math.h"

namespace rc::cli {

struct RunOptions {
  std::vector<std::string> program;  // and its arguments
  std::optional<std::filesystem::path> capture;
  std::optional<std::string> frames;
  std::optional<int> window;
  std::optional<std::filesystem::path> input;
  std::optional<double> timeout;
  std::optional<double> fps;
  std::optional<int> seed;
  std::optional<ivec2> explain;
  std::optional<int> threads;
  std::string simd;             // empty for the best
  std::string claimed_version;  // such as "4.1", or empty
  bool real_time = false;
  bool json = false;
  bool gl_errors = false;
  bool clean = false;
  bool print_env = false;

  bool takes_pictures() const { return capture || explain; }
  bool holds_time() const { return takes_pictures() && !real_time; }
  bool needs_frames() const { return takes_pictures() || frames || input; }
  bool watches() const { return needs_frames() || timeout || gl_errors; }
};

}  // namespace rc::cli
