// Where a model's files may lie. A model from a stranger must not put private files in a picture.
#pragma once

#include <filesystem>

namespace rc::models {

// Absolute, with links followed as far as it exists, or as written if they cannot be. The empty
// path is the current folder.
std::filesystem::path real_path(const std::filesystem::path& path);

// These two take real paths.
bool is_within(const std::filesystem::path& folder, const std::filesystem::path& path);
std::filesystem::path common_folder(const std::filesystem::path& a, const std::filesystem::path& b);

// Under the model's own folder; or an image in a folder for textures beside that.
bool is_near_model(const std::filesystem::path& model, const std::filesystem::path& real_file);

}  // namespace rc::models
