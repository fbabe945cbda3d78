#include "models/assets.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "base/vector_state.h"

namespace rc {
namespace {

bool is_on_disk(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

std::filesystem::path absolute_or_here(const std::filesystem::path& path) {
  return std::filesystem::absolute(path.empty() ? "." : path);
}

}  // namespace

std::optional<std::filesystem::path> Assets::in_any_case(const std::filesystem::path& folder,
                                                         const std::filesystem::path& name) {
  if (is_on_disk(folder / name)) return folder / name;
  const auto [listed, is_new] = listings_.try_emplace(folder);
  Listing& listing = listed->second;
  if (is_new) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
      const std::string candidate = entry.path().filename();
      listing.emplace(lower_case(candidate), candidate);
    }
  }
  const auto [first, end] = listing.equal_range(lower_case(name.native()));
  if (first == end) return std::nullopt;
  if (std::next(first) == end) return folder / first->second;
  const auto [one, other] = std::minmax(first->second, std::next(first)->second);
  throw InputError(fmt::format("\"{}\" could mean {} or {}; write it in the file's own letter case",
                               name.string(), (folder / one).string(), (folder / other).string()));
}

std::optional<std::filesystem::path> Assets::find(std::string_view name,
                                                  const std::filesystem::path& named_by) {
  return Assets({}).locate(name, named_by);
}

std::optional<std::filesystem::path> Assets::locate(std::string_view name,
                                                    const std::filesystem::path& named_by) {
  if (name.empty() || name.find('\0') != std::string_view::npos) return std::nullopt;
  std::optional<std::filesystem::path> found = named_by.parent_path();
  if (is_on_disk(*found / name)) return *found / name;
  std::string with_slashes(name);
  std::ranges::replace(with_slashes, '\\', '/');
  for (const std::filesystem::path& part : std::filesystem::path(with_slashes)) {
    found = in_any_case(*found, part);
    if (!found) break;
  }
  return found;
}

void Assets::check_confinement(const std::filesystem::path& path) const {
  if (!rules_.confine) return;
  std::error_code error;
  const std::filesystem::path folder = canonical(absolute_or_here(*rules_.confine), error);
  if (error) {
    throw InputError(fmt::format("--confine {}: {}", rules_.confine->string(), error.message()));
  }
  const std::filesystem::path real = weakly_canonical(absolute_or_here(path), error);
  if (!error && std::ranges::mismatch(folder, real).in1 == folder.end()) return;
  throw InputError(fmt::format("{}: lies outside {}, so --confine forbids reading it",
                               path.string(), rules_.confine->string()));
}

FileBytes Assets::open(const std::filesystem::path& path) {
  check_confinement(path);
  if (rules_.before_read) rules_.before_read(path);
  FileBytes bytes = FileBytes::open(path);
  const std::filesystem::path whole = absolute_or_here(path);
  const std::filesystem::path root = absolute_or_here(root_).lexically_normal();
  record_.hashes[whole.lexically_normal().lexically_proximate(root)] = content_hash(bytes.view());
  clear_vector_state();
  bytes.done_with(bytes.view());
  return bytes;
}

}  // namespace rc
