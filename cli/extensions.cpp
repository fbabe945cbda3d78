#include "cli/extensions.h"

#include <algorithm>

#include "base/text.h"

namespace rc::cli {

bool has_extension(const std::filesystem::path& path,
                   std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lower_case(path.extension().native())) > 0;
}

bool is_scene_file(const std::filesystem::path& path) {
  return has_extension(path, {".json", ".jsonc"});
}

bool is_picture_file(const std::filesystem::path& path) {
  return has_extension(path,
                       {".bmp", ".dds", ".jpeg", ".jpg", ".png", ".tga", ".tif", ".tiff", ".webp"});
}

}  // namespace rc::cli
