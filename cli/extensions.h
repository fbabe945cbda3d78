#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

namespace rc::cli {

// In any letter case. The extensions are in lower case, with their dots.
bool has_extension(const std::filesystem::path& path,
                   std::initializer_list<std::string_view> extensions);

bool is_scene_file(const std::filesystem::path& path);
bool is_video_file(const std::filesystem::path& path);

// Whether it is named like a picture that can be read.
bool is_picture_file(const std::filesystem::path& path);

}  // namespace rc::cli
