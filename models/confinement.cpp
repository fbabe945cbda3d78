#include "models/confinement.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text.h"
#include "images/image_decoder.h"

namespace rc::models {
namespace {

namespace fs = std::filesystem;

constexpr auto texture_folders = std::to_array<std::string_view>(
    {"textures", "texture", "tex", "maps", "images", "materials", "sourceimages"});

bool is_near_folder(const fs::path& folder, const fs::path& file) {
  if (is_within(folder, file)) return true;
  const fs::path from_above = file.lexically_relative(folder.parent_path());
  return !from_above.empty() &&
         std::ranges::count(texture_folders, lower_case(from_above.begin()->native())) > 0 &&
         is_image_file(file);
}

}  // namespace

fs::path real_path(const fs::path& path) {
  const fs::path whole = fs::absolute(path.empty() ? "." : path);
  std::error_code error;
  const fs::path real = fs::weakly_canonical(whole, error);
  return error ? whole.lexically_normal() : real;
}

bool is_within(const fs::path& folder, const fs::path& path) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

fs::path common_folder(const fs::path& a, const fs::path& b) {
  fs::path folder = a;
  while (!is_within(folder, b)) folder = folder.parent_path();
  return folder;
}

// A model that is a link has two folders: where it is named, and where it lies.
bool is_near_model(const fs::path& model, const fs::path& real_file) {
  return is_near_folder(real_path(model.parent_path()), real_file) ||
         is_near_folder(real_path(model).parent_path(), real_file);
}

}  // namespace rc::models
