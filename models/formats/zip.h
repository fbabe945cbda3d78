#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "models/file_bytes.h"

namespace rc::models {

// Its members are stored or deflated. Damage is an InputError.
class ZipArchive {
 public:
  explicit ZipArchive(FileBytes bytes);

  // Letter case and a leading slash don't count.
  std::optional<FileBytes> read(std::string_view name) const;

 private:
  struct Member {
    std::uint64_t size;
    std::uint64_t packed_size;
    std::uint64_t offset;
    std::uint32_t checksum;
    bool is_deflated;
  };

  std::string_view span_at(std::uint64_t offset, std::uint64_t size) const;
  std::uint64_t number_at(std::uint64_t offset, std::size_t size) const;

  FileBytes bytes_;
  std::map<std::string, Member> members_;
};

}  // namespace rc::models
