#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace rc {

// Finds and reads the files that a scene or a model names, and remembers their hashes.
class Assets {
 public:
  // Hashes are listed by their path from `root`.
  explicit Assets(std::filesystem::path root) : root_(std::move(root)) {}

  // The file that `name` means in the file `named_by`, even if it was written with backslashes or
  // in another letter case. Throws an InputError if that is ambiguous.
  static std::optional<std::filesystem::path> find(std::string_view name,
                                                   const std::filesystem::path& named_by);

  // Throws InputError.
  std::string read(const std::filesystem::path& path);

  const std::map<std::string, std::string>& hashes() const { return hashes_; }

 private:
  std::filesystem::path root_;
  std::map<std::string, std::string> hashes_;
};

}  // namespace rc
