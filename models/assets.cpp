#include "models/assets.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <vector>

#include "base/errors.h"
#include "base/files.h"

namespace rc {
namespace {

bool is_on_disk(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& folder,
                                                      const std::filesystem::path& name) {
  if (is_on_disk(folder / name)) return folder / name;
  std::vector<std::filesystem::path> matches;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
    const std::filesystem::path candidate = entry.path().filename();
    if (strcasecmp(candidate.c_str(), name.c_str()) == 0) matches.push_back(folder / candidate);
  }
  if (matches.empty()) return std::nullopt;
  if (matches.size() == 1) return matches[0];
  std::ranges::sort(matches);
  throw InputError(fmt::format("\"{}\" could mean {} or {}; write it in the file's own letter case",
                               name.string(), matches[0].string(), matches[1].string()));
}

}  // namespace

std::optional<std::filesystem::path> Assets::find(std::string_view name,
                                                  const std::filesystem::path& named_by) {
  if (name.empty() || name.find('\0') != std::string_view::npos) return std::nullopt;
  std::optional<std::filesystem::path> found = named_by.parent_path();
  if (is_on_disk(*found / name)) return *found / name;
  std::string with_slashes(name);
  std::ranges::replace(with_slashes, '\\', '/');
  for (const std::filesystem::path& part : std::filesystem::path(with_slashes)) {
    found = find_in_any_case(*found, part);
    if (!found) break;
  }
  return found;
}

std::string Assets::read(const std::filesystem::path& path) {
  std::string bytes = read_file(path);
  const auto absolute = [](const std::filesystem::path& relative) {
    return std::filesystem::absolute(relative.empty() ? "." : relative).lexically_normal();
  };
  hashes_[absolute(path).lexically_proximate(absolute(root_)).string()] = content_hash(bytes);
  return bytes;
}

}  // namespace rc
