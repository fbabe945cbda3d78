#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "images/provenance.h"
#include "models/file_bytes.h"

namespace rc {

struct AssetRules {
  bool allow_missing = false;         // a model's missing texture or material file is a warning
  bool needs_material_files = false;  // without this, a missing material file always is

  // No file outside this folder is read. Without it, models keep to what lies near them.
  std::optional<std::filesystem::path> confine;
  std::optional<std::filesystem::path> input_folder;  // near every model that was found in it
  std::function<void(const std::filesystem::path&)> before_read;  // told of each file; may block
};

// What a picture is made of.
struct AssetRecord {
  AssetHashes hashes;
  std::vector<ModelMeasures> models;
  bool has_inexact_names = false;  // so a file that appears could take another's place

  std::filesystem::path reach;      // the smallest folder that holds them all
  bool needs_input_folder = false;  // a model could not have read its files without that
};

// Finds and reads the files that a scene or a model names, and keeps their record.
class Assets {
 public:
  // `root` is the input's folder.
  explicit Assets(std::filesystem::path root, AssetRules rules = {});

  // For the files that this model, or shader, names. It adds to the same record.
  Assets of_model(const std::filesystem::path& model) const;

  const AssetRules& rules() const { return rules_; }

  // The file that `name` means in the file `named_by`, even if it was written with backslashes or
  // in another letter case. Throws an InputError if that is ambiguous.
  static std::optional<std::filesystem::path> find(std::string_view name,
                                                   const std::filesystem::path& named_by);

  // As find(), but lists each folder only once.
  std::optional<std::filesystem::path> locate(std::string_view name,
                                              const std::filesystem::path& named_by);

  bool may_read(const std::filesystem::path& path) const;

  // Throws an InputError unless it may. Reading checks this.
  void check_confinement(const std::filesystem::path& path) const;

  // These throw InputError.
  FileBytes open(const std::filesystem::path& path);
  std::string read(const std::filesystem::path& path) { return std::string(open(path).view()); }

  // Runs `load`. If a large file changed under it, its result or its error means nothing, and an
  // InputError says so.
  void unless_changed(const std::function<void()>& load) const;

  // Of a file that was opened.
  void add_measures(const std::filesystem::path& model, ModelMeasures measures);

  const AssetRecord& record() const;
  const AssetHashes& hashes() const { return record().hashes; }

 private:
  struct Shared;

  std::optional<std::filesystem::path> in_any_case(const std::filesystem::path& folder,
                                                   const std::filesystem::path& name);
  const std::string& recorded_name(const std::filesystem::path& path);

  AssetRules rules_;
  std::optional<std::filesystem::path> model_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace rc
