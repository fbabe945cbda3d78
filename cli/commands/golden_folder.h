// Which golden belongs to which scene.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/inputs/scene_search.h"
#include "golden/results.h"

namespace rc::cli {

// folder/name.png, or folder/name.0007.png for a frame of an animation.
std::filesystem::path golden_path(const std::filesystem::path& folder, const std::string& name,
                                  std::optional<int> frame);

// For each scene whose goldens could have the same file as another's, that other scene.
std::map<std::filesystem::path, std::filesystem::path> find_clashes(
    std::span<const SceneFile> scenes);

// Those of any name, or only the frames that the checked scenes no longer have.
enum class OrphanScope { all, own };

// The pictures in `folder` that no check used, except those of scenes that exist but were filtered
// out, left off the command line, or broken.
std::vector<std::string> find_orphans(const std::filesystem::path& folder,
                                      std::span<const SceneFile> found,
                                      std::span<const SceneResult> checked, OrphanScope scope);

}  // namespace rc::cli
