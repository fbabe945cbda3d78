#include "cli/extensions.h"

#include <algorithm>

#include "base/text.h"
#include "images/image_decoder.h"

namespace rc::cli {

bool has_extension(const std::filesystem::path& path,
                   std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lower_case(path.extension().native())) > 0;
}

bool is_video_file(const std::filesystem::path& path) {
  return has_extension(path, {".gif", ".mp4", ".webm"});
}

bool is_scene_file(const std::filesystem::path& path) {
  return has_extension(path, {".json", ".jsonc"});
}

bool is_picture_file(const std::filesystem::path& path) {
  return is_image_file(path) && !has_extension(path, {".gif"});  // which may be a video
}

}  // namespace rc::cli
