#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <mutex>
#include <set>
#include <utility>

namespace rc::cli {

// The files that a run reads or its inputs name, by whatever name or link they are reached. Any
// thread may call it.
class InputFiles {
 public:
  void add(const std::filesystem::path& path);

  // `search` adds more. It is called once, and only if an output exists and so could be among them.
  void add_when_needed(std::function<void()> search) { search_ = std::move(search); }

  // Throws an InputError if it is one of them. The path "-" is standard output.
  void protect_from(const std::filesystem::path& output) const;

 private:
  std::function<void()> search_;
  mutable std::once_flag is_searched_;
  mutable std::mutex mutex_;
  std::set<std::pair<dev_t, ino_t>> identities_;
};

}  // namespace rc::cli
