#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rc::cli {

struct RunOptions {
  std::vector<std::string> program;  // and its arguments
  std::optional<std::filesystem::path> capture;
  std::optional<std::string> frames;
  std::optional<int> threads;
  std::string simd;             // empty for the best
  std::string claimed_version;  // such as "4.1", or empty
  bool clean = false;
  bool print_env = false;
};

}  // namespace rc::cli
