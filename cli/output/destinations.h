// Where outputs must not go.
#pragma once

#include <filesystem>
#include <string_view>

namespace rc::cli {

// Whether it has an extension other than .png. A stream's name promises nothing.
bool promises_another_format(const std::filesystem::path& path);

void require_not_folder(const std::filesystem::path& path);
void require_not_terminal(std::string_view option, const std::filesystem::path& path);

// All three, for an option that writes only PNG.
void require_png_destination(std::string_view option, const std::filesystem::path& path);

// Throws an InputError if it is named like a model or another output.
void require_json_destination(std::string_view option, const std::filesystem::path& path);

}  // namespace rc::cli
