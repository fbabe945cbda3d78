#include "cli/output/leftovers.h"

#include "base/files.h"

namespace rc::cli {

void Leftovers::look_beside(const std::filesystem::path& output) {
  const std::filesystem::path target = link_target(output);
  const std::filesystem::path folder = "." / target.parent_path();
  const std::string prefix = folder / temporary_prefix(target);
  const std::lock_guard lock(mutex_);
  if (std::error_code ignored; listed_folders_.insert(folder).second) {
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      if (entry.path().filename().native().starts_with('.')) hidden_files_.insert(entry.path());
    }
  }
  for (auto file = hidden_files_.lower_bound(prefix);
       file != hidden_files_.end() && file->starts_with(prefix); ++file) {
    found_.emplace_back(*file);
  }
}

void Leftovers::remove() {
  const std::lock_guard lock(mutex_);
  for (std::error_code ignored; const auto& path : found_) std::filesystem::remove(path, ignored);
  found_.clear();
}

}  // namespace rc::cli
