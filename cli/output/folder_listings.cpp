#include "cli/output/folder_listings.h"

namespace rc::cli {

std::vector<std::filesystem::path> FolderListings::starting_with(
    const std::filesystem::path& start) {
  const std::string prefix = start.filename();
  const std::string folder = start.native().substr(0, start.native().size() - prefix.size());
  const std::lock_guard lock(mutex_);
  const auto [listing, is_new] = names_.try_emplace(folder);
  std::set<std::string>& names = listing->second;
  if (std::error_code ignored; is_new) {
    for (const auto& entry : std::filesystem::directory_iterator(folder + ".", ignored)) {
      names.insert(entry.path().filename());
    }
  }
  std::vector<std::filesystem::path> paths;
  for (auto name = names.lower_bound(prefix); name != names.end() && name->starts_with(prefix);
       ++name) {
    paths.emplace_back(folder + *name);
  }
  return paths;
}

}  // namespace rc::cli
