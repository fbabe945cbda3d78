#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "cli/inputs/scene_search.h"
#include "cli/options.h"

namespace rc::cli {

// Throws an InputError if two inputs, or two options, would write one file. No model is loaded.
void require_distinct_outputs(const RenderOptions& options, std::span<const SceneFile> inputs);

// Every frame's files, if one input's could match another's pattern, as a10.png does a#.png.
std::set<std::filesystem::path> frames_open_to_mistake(const RenderOptions& options,
                                                       std::span<const SceneFile> inputs);

}  // namespace rc::cli
