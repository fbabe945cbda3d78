#pragma once

#include <filesystem>
#include <mutex>
#include <vector>

#include "cli/output/folder_listings.h"

namespace rc::cli {

// The temporary files that a run which was killed outright leaves behind. Any thread may call it.
class Leftovers {
 public:
  // Notes those of one output, before it is written. Those of other outputs may be another shard's,
  // and in use.
  void look_beside(const std::filesystem::path& output);

  // For the end of the run, when any that a live process was writing has long been renamed.
  void remove();

  // For whatever else looks beside the outputs.
  FolderListings& listings() { return listings_; }

 private:
  FolderListings listings_;
  std::mutex mutex_;
  std::vector<std::filesystem::path> found_;
};

}  // namespace rc::cli
