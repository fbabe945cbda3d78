#include "base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <isa-l/crc64.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "base/errors.h"

namespace rc {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::error_code last_error() { return {errno, std::generic_category()}; }

// /proc/PID/fd/N, which /dev/stdout leads to, stands for an open file and not for a name.
bool is_descriptor_link(const fs::path& path) {
  struct statfs system {};
  return statfs(("." / path.parent_path()).c_str(), &system) == 0 &&
         system.f_type == PROC_SUPER_MAGIC;
}

// Our own descriptor is shared, so that what is printed next comes after these bytes.
int open_in_place(const fs::path& target) {
  std::error_code ignored;
  const bool is_ours = fs::equivalent(target.parent_path(), "/proc/self/fd", ignored);
  return is_ours ? fcntl(std::atoi(target.filename().c_str()), F_DUPFD_CLOEXEC, 0)
                 : open(target.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
}

// With the owner, where we may set it, and the mode of the file that it will replace.
int create_replacement(const fs::path& temporary, const fs::path& target) {
  struct stat old {};
  const bool replaces = stat(target.c_str(), &old) == 0;
  const int descriptor =
      open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, replaces ? 0600 : 0666);
  if (descriptor >= 0 && replaces) {
    [[maybe_unused]] const bool kept_group =
        fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, -1, old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & ACCESSPERMS);
  }
  return descriptor;
}

std::error_code write_and_close(int descriptor, const Pieces& bytes) {
  if (descriptor < 0) return last_error();
  std::error_code error;
  try {
    bytes([&](std::string_view piece) {
      if (!error) error = write_all(descriptor, piece);
    });
  } catch (const std::system_error& unreadable) {
    error = unreadable.code();
  }
  if (close(descriptor) != 0 && !error) error = last_error();
  return error;
}

std::error_code write_and_rename(const fs::path& target, const Pieces& bytes) {
  std::error_code error;
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
  if (error) return error;
  const fs::path temporary =
      target.parent_path() / fmt::format("{}{}.tmp", temporary_prefix(target), gettid());
  error = write_and_close(create_replacement(temporary, target), bytes);
  if (!error) fs::rename(temporary, target, error);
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
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw fail("cannot read: " + last_error().message());
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
  if (std::ferror(file.get()) != 0) throw fail("cannot read: " + last_error().message());
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  write_file(path, one_piece(bytes));
}

void write_file(const fs::path& path, const Pieces& bytes) {
  // Renaming over a link would replace the link and leave its target stale.
  const fs::path target = link_target(path);
  const std::error_code error = is_stream(target) ? write_and_close(open_in_place(target), bytes)
                                                  : write_and_rename(target, bytes);
  if (error) throw OutputError(fmt::format("{}: cannot write: {}", path.string(), error.message()));
}

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return last_error();
    if (written > 0) bytes.remove_prefix(written);
  }
  return {};
}

fs::path link_target(fs::path path) {
  constexpr int most_links = 40;  // the kernel's limit, past which opening reports a loop
  std::error_code ignored;
  for (int i = 0; i < most_links && fs::is_symlink(path, ignored); ++i) {
    if (is_descriptor_link(path)) break;
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(link_target(path), ignored);
  return fs::is_other(status) || fs::is_symlink(status);
}

// Thread ids repeat across the machines that share a folder, and file names don't.
std::string temporary_prefix(const fs::path& path) {
  return fmt::format(".render-cube-{}-", content_hash(path.filename().native()));
}

std::string content_hash(std::string_view bytes) { return content_hash(one_piece(bytes)); }

std::string content_hash(const Pieces& bytes) {
  std::uint64_t crc = 0;
  bytes([&](std::string_view piece) {
    crc = crc64_ecma_refl(crc, reinterpret_cast<const unsigned char*>(piece.data()), piece.size());
  });
  return fmt::format("{:016x}", crc);
}

}  // namespace rc
