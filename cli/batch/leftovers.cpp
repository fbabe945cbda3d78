#include "cli/batch/leftovers.h"

#include <map>

#include "base/files.h"
#include "cli/output/destinations.h"

namespace rc::cli {

std::vector<std::filesystem::path> find_leftovers(const std::filesystem::path& pattern,
                                                  std::span<const int> frames) {
  std::map<std::string, std::filesystem::path> hidden;
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator("." / pattern.parent_path(), ignored)) {
    std::string name = entry.path().filename();
    if (name.starts_with('.')) hidden.emplace(std::move(name), entry.path());
  }
  std::vector<std::filesystem::path> leftovers;
  if (hidden.empty()) return leftovers;
  for (const int frame : frames) {
    const std::string prefix = temporary_prefix(frame_path(pattern, frame));
    for (auto file = hidden.lower_bound(prefix);
         file != hidden.end() && file->first.starts_with(prefix); ++file) {
      leftovers.push_back(file->second);
    }
  }
  return leftovers;
}

}  // namespace rc::cli
