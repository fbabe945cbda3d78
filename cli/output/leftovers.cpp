#include "cli/output/leftovers.h"

#include "base/files.h"

namespace rc::cli {

void Leftovers::look_beside(const std::filesystem::path& output) {
  const std::filesystem::path target = link_target(output);
  const auto files = listings_.starting_with(target.parent_path() / temporary_prefix(target));
  const std::lock_guard lock(mutex_);
  found_.insert(found_.end(), files.begin(), files.end());
}

void Leftovers::remove() {
  const std::lock_guard lock(mutex_);
  for (std::error_code ignored; const auto& path : found_) std::filesystem::remove(path, ignored);
  found_.clear();
}

}  // namespace rc::cli
