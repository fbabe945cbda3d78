#include "cli/commands/scene_search.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "base/files.h"
#include "base/spelling.h"
#include "cli/arguments/values.h"

namespace rc::cli {
namespace {

namespace fs = std::filesystem;

// A scene's `$schema` names our schema, and a schema's names the standard. Nothing else is passed
// over: a file that is not a scene may be a broken one.
bool is_json_schema(const fs::path& path) {
  std::string text;
  try {
    text = read_file(path, limits::scene_bytes);
  } catch (const InputError&) {
    return false;  // loading it will say why
  }
  constexpr std::string_view key = "\"$schema\"";
  const std::size_t start = text.find(key);
  if (start == std::string::npos) return false;
  std::string_view value = std::string_view(text).substr(start + key.size());
  value.remove_prefix(std::min(value.find_first_not_of(" \t\r\n:\""), value.size()));
  return value.starts_with("http://json-schema.org/") ||
         value.starts_with("https://json-schema.org/");
}

std::vector<SceneFile> scenes_in(const fs::path& input) {
  if (std::error_code ignored; !is_directory(input, ignored)) return {{input, input.stem()}};
  std::vector<SceneFile> scenes;
  for (const fs::path& path : files_under(input, ".json")) {
    if (is_json_schema(path)) continue;
    scenes.push_back({path, path.lexically_relative(input).replace_extension()});
  }
  if (scenes.empty()) {
    throw InputError(
        fmt::format("{}: no scenes (.json files) in this folder; name a model's own file to use it",
                    input.string()));
  }
  return scenes;
}

}  // namespace

std::vector<SceneFile> find_scenes(std::span<const std::string> inputs) {
  std::vector<SceneFile> scenes;
  std::set<fs::path> seen;
  for (const std::string& input : inputs) {
    for (SceneFile& scene : scenes_in(parse_path(input))) {
      if (seen.insert(absolute(scene.path).lexically_normal()).second) {
        scenes.push_back(std::move(scene));
      }
    }
  }
  return scenes;
}

std::vector<fs::path> files_under(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  try {
    const auto options = fs::directory_options::follow_directory_symlink;
    std::set<fs::path> visited{canonical(folder)};
    for (fs::recursive_directory_iterator entry(folder, options), end; entry != end; ++entry) {
      const fs::path& path = entry->path();
      std::error_code ignored;
      const bool is_folder = entry->is_directory(ignored);
      const bool is_revisit = is_folder && entry->is_symlink() &&
                              !visited.insert(canonical(path)).second;  // links can form a loop
      if (is_revisit || path.filename().native().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (!is_folder && lower_case(path.extension().native()) == extension) {
        files.push_back(path);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(
        fmt::format("{}: cannot search this folder: {}", folder.string(), error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

bool matches(const SceneFile& scene, const std::string& glob) {
  const std::string names[] = {scene.name, scene.name + scene.path.extension().string(), scene.path,
                               scene.path.stem(), scene.path.filename()};
  return std::ranges::any_of(
      names, [&](const std::string& name) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; });
}

}  // namespace rc::cli
