#include "cli/output/input_files.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <optional>

#include "base/errors.h"

namespace rc::cli {
namespace {

std::optional<std::pair<dev_t, ino_t>> file_identity(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

}  // namespace

void InputFiles::add(const std::filesystem::path& path) {
  const auto identity = file_identity(path);
  const std::lock_guard lock(mutex_);
  if (identity) identities_.insert(*identity);
}

void InputFiles::protect_from(const std::filesystem::path& output) const {
  const auto identity = file_identity(output == "-" ? "/dev/stdout" : output);
  if (!identity) return;
  if (search_) std::call_once(is_searched_, search_);
  const std::lock_guard lock(mutex_);
  if (identities_.contains(*identity)) {
    throw InputError(
        fmt::format("{}: will not write over an input; choose another name", output.string()));
  }
}

}  // namespace rc::cli
