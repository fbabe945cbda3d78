#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace rc {

// A file's content, cheap to copy. A large file is mapped, so that a reader that says what it is
// done with never has more than a piece of it in memory. If another program cuts that file short,
// the rest reads as zeros, and its stamp changes.
class FileBytes {
 public:
  FileBytes() = default;
  explicit FileBytes(std::string bytes);

  // Throws an InputError that starts with the path.
  static FileBytes open(const std::filesystem::path& path);

  std::string_view view() const { return view_; }
  bool is_mapped() const { return is_mapped_; }

  // `part` of view(), which stays valid as long as the result.
  FileBytes slice(std::string_view part) const;

  // `part` of view() can still be read afterwards, but more slowly.
  void done_with(std::string_view part) const;

 private:
  std::shared_ptr<const void> owner_;
  std::string_view view_;
  bool is_mapped_ = false;
};

// Changes when the file does.
struct FileStamp {
  explicit FileStamp(std::filesystem::path file);
  bool operator==(const FileStamp&) const = default;

  std::filesystem::path path;
  std::uintmax_t size = 0;
  std::filesystem::file_time_type time;
};

template <class T>
T read_little_endian(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}

}  // namespace rc
