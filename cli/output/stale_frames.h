// Files that a longer sequence left. Whatever reads the folder would take them for this one's.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "cli/output/folder_listings.h"
#include "cli/output/path_pattern.h"

namespace rc::cli {

// The files that match `pattern` but are not `is_current`, in the order of their frames.
std::vector<std::filesystem::path> find_stale_frames(const PathPattern& pattern,
                                                     const std::function<bool(int)>& is_current,
                                                     FolderListings& listings);

// If there are any, throws an InputError that names them.
void refuse_stale_frames(std::span<const std::filesystem::path> files);

// For --clean. Throws OutputError.
void remove_stale_frames(std::span<const std::filesystem::path> files);

}  // namespace rc::cli
