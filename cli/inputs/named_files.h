// What the inputs name, whether or not it is read, and whether or not they load.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cli/inputs/scene_search.h"
#include "cli/output/input_files.h"
#include "scenes/scene.h"

namespace rc::cli {

// Those that exist, and not what they name in turn.
std::vector<std::filesystem::path> files_named_by_scene(const std::filesystem::path& scene);

// Keeps every output off the inputs, and off what they and the options name.
void protect_inputs(std::span<const SceneFile> inputs, const SceneRequest& options,
                    InputFiles& files);

}  // namespace rc::cli
