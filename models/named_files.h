// The files that a model or a scene names, whether or not a picture needs them. These look only for
// the names, so they are quick, and a file that is damaged or would not load still gives its own.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "models/assets.h"

namespace rc {

// Those that exist, with the maps of its material files.
std::vector<std::filesystem::path> files_named_by_model(const std::filesystem::path& model,
                                                        const AssetRules& rules);

// Calls visit(the string before it, the string) for each in a JSON text, but for data URIs.
void for_each_json_string(std::string_view text,
                          const std::function<void(std::string_view, const std::string&)>& visit);

}  // namespace rc
