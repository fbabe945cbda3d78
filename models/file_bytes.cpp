#include "models/file_bytes.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

#include "base/files.h"
#include "models/mapped_file.h"

namespace rc {

FileBytes::FileBytes(std::string bytes) {
  const auto owned = std::make_shared<const std::string>(std::move(bytes));
  owner_ = owned;
  view_ = *owned;
}

FileBytes FileBytes::open(const std::filesystem::path& path) {
  constexpr std::uintmax_t worth_mapping = 1 << 20;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  FileBytes bytes;
  if (!error && size >= worth_mapping && size <= limits::asset_bytes) {
    bytes.owner_ = models::map_file(path, size);
  }
  if (!bytes.owner_) return FileBytes(read_file(path));  // which says what is wrong
  bytes.view_ = {static_cast<const char*>(bytes.owner_.get()), size};
  bytes.is_mapped_ = true;
  return bytes;
}

FileBytes FileBytes::slice(std::string_view part) const {
  FileBytes bytes = *this;
  bytes.view_ = part;
  return bytes;
}

void FileBytes::done_with(std::string_view part) const {
  if (!is_mapped_) return;
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(part.data()) % getpagesize();
  madvise(const_cast<char*>(part.data()) - into_page, part.size() + into_page, MADV_DONTNEED);
}

FileStamp::FileStamp(std::filesystem::path file) : path(std::move(file)) {
  std::error_code ignored;
  size = file_size(path, ignored);
  time = last_write_time(path, ignored);
}

}  // namespace rc
