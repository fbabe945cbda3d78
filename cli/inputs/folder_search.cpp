#include "cli/inputs/folder_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/errors.h"

namespace rc::cli {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const fs::path& folder,
                                  const std::function<bool(const fs::path&)>& is_wanted) {
  std::vector<fs::path> files;
  try {
    const auto options = fs::directory_options::follow_directory_symlink;
    std::set<fs::path> visited{canonical(folder)};
    for (fs::recursive_directory_iterator entry(folder, options), end; entry != end; ++entry) {
      const fs::path& path = entry->path();
      std::error_code ignored;
      const bool is_folder = entry->is_directory(ignored);
      const bool is_revisit = is_folder && entry->is_symlink() &&
                              !visited.insert(canonical(path)).second;  // links can form a loop
      if (is_revisit || path.filename().native().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (!is_folder && is_wanted(path)) {
        files.push_back(path);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(
        fmt::format("{}: cannot search this folder: {}", folder.string(), error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace rc::cli
