// The options that several commands take.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/syntax.h"

namespace rc::cli {

// Those that a newcomer needs first, and then the rest by topic.
std::vector<Option> main_picture_options(SceneRequest& scene);
std::vector<OptionGroup> further_picture_options(SceneRequest& scene);

OptionGroup asset_options(AssetRules& rules);

Option jobs_option(std::optional<int>& threads);
Option simd_option(std::string& target);
OptionGroup engine_options(Engine& engine);

}  // namespace rc::cli
