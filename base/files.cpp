#include "base/files.h"

#include <fmt/core.h>
#include <isa-l/crc64.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>

#include "base/errors.h"

namespace rc {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return last_error();
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) error = last_error();
  if (std::fclose(file) != 0 && !error) error = last_error();
  return error;
}

std::error_code write_and_rename(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) return error;
  const fs::path temporary =
      path.parent_path() / fmt::format("{}{}.tmp", temporary_prefix(path), gettid());
  error = write_in_place(temporary, bytes);
  if (!error) fs::rename(temporary, path, error);
  if (error) std::remove(temporary.c_str());
  return error;
}

}  // namespace

std::string read_file(const fs::path& path, std::int64_t limit) {
  const auto fail = [&](const std::string& reason) {
    return InputError(fmt::format("{}: {}", path.string(), reason));
  };
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error == std::errc::not_supported) throw fail("cannot read: not a regular file");
  if (error) throw fail("cannot read: " + error.message());
  if (size > static_cast<std::uintmax_t>(limit)) {
    throw fail(fmt::format("the file has {} bytes; the limit is {}", size, limit));
  }
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  if (!file) throw fail("cannot read: " + last_error().message());
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
  if (std::ferror(file.get()) != 0) throw fail("cannot read: " + last_error().message());
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const bool in_place = fs::is_other(path, error);
  // Renaming over a link would replace the link and leave its target stale.
  const fs::path target = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error) : path;
  error = in_place ? write_in_place(path, bytes) : write_and_rename(target, bytes);
  if (error) throw OutputError(fmt::format("{}: cannot write: {}", path.string(), error.message()));
}

// Thread ids repeat across the machines that share a folder, and file names don't.
std::string temporary_prefix(const fs::path& path) {
  return fmt::format(".render-cube-{}-", content_hash(path.filename().native()));
}

std::string content_hash(std::string_view bytes) {
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  return fmt::format("{:016x}", crc64_ecma_refl(0, data, bytes.size()));
}

}  // namespace rc
