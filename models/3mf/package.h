#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "models/file_bytes.h"

struct zip;

namespace rc::models {

// The ZIP archive that a 3MF file is, through libzip. Damage is an InputError.
class Package {
 public:
  explicit Package(FileBytes bytes);

  // The same for all spellings of a member's name: in any letter case, with a leading slash or
  // without, and with percent escapes.
  static std::string key_of(std::string_view name);

  std::optional<FileBytes> read(std::string_view name) const;

 private:
  FileBytes bytes_;
  std::shared_ptr<zip> archive_;
  std::map<std::string, std::uint64_t> members_;
};

}  // namespace rc::models
