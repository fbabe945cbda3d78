// Where pictures go, and where they must not.
#pragma once

#include <filesystem>
#include <string_view>

#include "cli/output/input_files.h"

namespace rc::cli {

bool has_frame_number(const std::filesystem::path& pattern);

// Puts the number in place of the last run of # in the file's own name, if there is one.
std::filesystem::path frame_path(const std::filesystem::path& pattern, int frame);

// Throws for a terminal, a folder, or a name that promises another format.
void require_png_destination(std::string_view option, const std::filesystem::path& path);

}  // namespace rc::cli
