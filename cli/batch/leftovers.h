#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace rc::cli {

// The temporary files of these frames, which a run that was killed outright leaves behind. Those of
// other frames may be another shard's, and in use.
std::vector<std::filesystem::path> find_leftovers(const std::filesystem::path& pattern,
                                                  std::span<const int> frames);

}  // namespace rc::cli
