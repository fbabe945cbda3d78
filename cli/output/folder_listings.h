#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace rc::cli {

// Folders as they were when first asked about, so that a batch lists each only once. Any thread may
// call it.
class FolderListings {
 public:
  // The entries of one folder whose paths begin with `start`, which may end within a name.
  std::vector<std::filesystem::path> starting_with(const std::filesystem::path& start);

 private:
  std::mutex mutex_;
  std::map<std::filesystem::path, std::set<std::string>> names_;
};

}  // namespace rc::cli
