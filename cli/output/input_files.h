#pragma once

#include <sys/types.h>

#include <filesystem>
#include <mutex>
#include <set>
#include <utility>

namespace rc::cli {

// The files that a run reads, by whatever name or link they are reached. Any thread may call it.
class InputFiles {
 public:
  void add(const std::filesystem::path& path);

  // Throws an InputError if it is one of them. The path "-" is standard output.
  void protect_from(const std::filesystem::path& output) const;

 private:
  mutable std::mutex mutex_;
  std::set<std::pair<dev_t, ino_t>> identities_;
};

}  // namespace rc::cli
