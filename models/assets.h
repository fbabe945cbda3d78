#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/file_bytes.h"

namespace rc {

struct AssetRules {
  bool allow_missing = false;         // a model's missing texture or material file is a warning
  bool needs_material_files = false;  // without this, a missing material file always is
  std::optional<std::filesystem::path> confine;  // no file outside this folder is read
  std::function<void(const std::filesystem::path&)> before_read;  // told of each file; may block
};

// What a picture is made of.
struct AssetRecord {
  std::map<std::string, std::string> hashes;
};

// Finds and reads the files that a scene or a model names, and remembers their hashes.
class Assets {
 public:
  // Hashes are listed by their path from `root`.
  explicit Assets(std::filesystem::path root, AssetRules rules = {})
      : root_(std::move(root)), rules_(std::move(rules)) {}

  const AssetRules& rules() const { return rules_; }

  // The file that `name` means in the file `named_by`, even if it was written with backslashes or
  // in another letter case. Throws an InputError if that is ambiguous.
  static std::optional<std::filesystem::path> find(std::string_view name,
                                                   const std::filesystem::path& named_by);

  // As find(), but lists each folder only once.
  std::optional<std::filesystem::path> locate(std::string_view name,
                                              const std::filesystem::path& named_by);

  // Throws an InputError if the rules forbid reading the file. Reading checks this.
  void check_confinement(const std::filesystem::path& path) const;

  // These throw InputError.
  FileBytes open(const std::filesystem::path& path);
  std::string read(const std::filesystem::path& path) { return std::string(open(path).view()); }

  const std::map<std::string, std::string>& hashes() const { return record_.hashes; }
  const AssetRecord& record() const { return record_; }

 private:
  using Listing = std::multimap<std::string, std::string>;  // names, by their lower case

  std::optional<std::filesystem::path> in_any_case(const std::filesystem::path& folder,
                                                   const std::filesystem::path& name);

  std::filesystem::path root_;
  AssetRules rules_;
  AssetRecord record_;
  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace rc
