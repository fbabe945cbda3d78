#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>

#include "base/limits.h"

namespace rc {

// Bytes that may be too many to hold. A call hands them to `take`, a piece at a time.
using Pieces = std::function<void(const std::function<void(std::string_view)>& take)>;

inline Pieces one_piece(std::string_view bytes) {
  return [bytes](const auto& take) { take(bytes); };
}

// Throws an InputError that starts with the path.
std::string read_file(const std::filesystem::path& path, std::int64_t limit = limits::asset_bytes);

// Creates folders, writes under a temporary name and renames, so that the file is whole or as it
// was. Links are followed, and a file keeps its mode. A stream is written in place. Throws
// OutputError.
void write_file(const std::filesystem::path& path, std::string_view bytes);
void write_file(const std::filesystem::path& path, const Pieces& bytes);

std::error_code write_all(int descriptor, std::string_view bytes);

// The name that writing to `path` creates or replaces. It need not exist.
std::filesystem::path link_target(std::filesystem::path path);

// Whether it is a device, a pipe, or an open file such as /dev/stdout. These are never replaced.
bool is_stream(const std::filesystem::path& path);

// How the names of write_file's temporary files for `path` begin. They lie beside it.
std::string temporary_prefix(const std::filesystem::path& path);

// Sixteen hex digits that change when the bytes do. Not proof against forgery.
std::string content_hash(std::string_view bytes);
std::string content_hash(const Pieces& bytes);

}  // namespace rc
