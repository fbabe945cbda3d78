#include "models/file_bytes.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

#include "base/files.h"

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
  void* address = MAP_FAILED;
  if (!error && size >= worth_mapping && size <= limits::asset_bytes) {
    if (const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
      address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
      close(file);
    }
  }
  if (address == MAP_FAILED) return FileBytes(read_file(path));  // which says what is wrong
  FileBytes bytes;
  bytes.owner_ = std::shared_ptr<void>(address, [size](void* start) { munmap(start, size); });
  bytes.view_ = {static_cast<const char*>(address), size};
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

}  // namespace rc
