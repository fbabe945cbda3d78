#include "cli/output/stale_frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "base/errors.h"
#include "base/text.h"

namespace rc::cli {

std::vector<std::filesystem::path> find_stale_frames(const PathPattern& pattern,
                                                     const std::function<bool(int)>& is_current,
                                                     FolderListings& listings) {
  if (!pattern.has_frame_number()) return {};
  std::vector<std::filesystem::path> files = listings.starting_with(pattern.start());
  const auto frame_of = [&](const std::filesystem::path& file) { return pattern.frame_of(file); };
  std::erase_if(files, [&](const std::filesystem::path& file) {
    const std::optional<int> frame = frame_of(file);
    std::error_code ignored;
    return !frame || is_current(*frame) || !is_regular_file(file, ignored);
  });
  std::ranges::sort(files, {}, frame_of);
  return files;
}

void refuse_stale_frames(std::span<const std::filesystem::path> files) {
  if (files.empty()) return;
  constexpr std::size_t most_named = 12;
  std::string names;
  for (std::size_t i = 0; i + 1 < std::min(files.size(), most_named); ++i) {
    names += files[i].string() + ", ";
  }
  names += (files.size() > most_named ? "... " : "") + files.back().string();
  throw InputError(fmt::format(
      "{}: {} of another sequence, which would pass for part of this one; give --clean to delete "
      "{}, or choose another folder",
      names, counted(std::ssize(files), "frame"), files.size() == 1 ? "it" : "them"));
}

void remove_stale_frames(std::span<const std::filesystem::path> files) {
  for (const std::filesystem::path& file : files) {
    std::error_code error;
    remove(file, error);
    if (error)
      throw OutputError(fmt::format("{}: cannot delete: {}", file.string(), error.message()));
  }
}

}  // namespace rc::cli
