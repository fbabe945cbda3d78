#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace rc::cli {

// The wanted files at any depth, sorted, apart from hidden ones. Links are followed. Throws
// InputError.
std::vector<std::filesystem::path> files_under(
    const std::filesystem::path& folder,
    const std::function<bool(const std::filesystem::path&)>& is_wanted);

}  // namespace rc::cli
