#include "cli/commands/scene_search.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/errors.h"
#include "base/files.h"
#include "base/spelling.h"
#include "base/text.h"
#include "cli/arguments/values.h"
#include "cli/output/console.h"
#include "golden/report/json.h"
#include "models/model.h"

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

// Among scenes alone, only cameras are: any other file may be a scene with a misspelt key.
bool is_metadata(const fs::path& path, bool is_beside_models) {
  try {
    const std::string text = read_file(path, limits::scene_bytes);
    const auto has = [&](const char* key) { return text.find(key) != std::string::npos; };
    return (is_beside_models || has("\"transform_matrix\"")) && !has("\"objects\"") &&
           !has("\"overlays\"") && OutputJson::accept(text);
  } catch (const InputError&) {
    return false;
  }
}

bool has_extension(const fs::path& path, std::string_view extension) {
  return lower_case(path.extension().native()) == extension;
}

std::vector<fs::path> wanted_files(const fs::path& folder,
                                   const std::function<bool(const fs::path&)>& is_wanted) {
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
      } else if (!is_folder && is_wanted(path)) {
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

std::vector<fs::path> scenes_in(const fs::path& folder) {
  std::vector<fs::path> files = files_under(folder, ".json");
  std::erase_if(files, is_json_schema);
  if (files.empty()) {
    throw InputError(
        fmt::format("{}: no scenes (.json files) in this folder; name a model's own file to use it",
                    folder.string()));
  }
  return files;
}

std::vector<fs::path> scenes_and_models_in(const fs::path& folder) {
  std::vector<fs::path> files = wanted_files(folder, [](const fs::path& path) {
    return is_model_file(path) || (has_extension(path, ".json") && !is_json_schema(path));
  });
  const bool has_models = std::ranges::any_of(files, is_model_file);
  fs::path example;
  const std::size_t passed_over = std::erase_if(files, [&](const fs::path& path) {
    if (is_model_file(path) || !is_metadata(path, has_models)) return false;
    example = path;
    return true;
  });
  if (files.empty()) {
    throw InputError(fmt::format("{}: no models or scenes in this folder", folder.string()));
  }
  if (passed_over > 0) {
    print_warning(fmt::format("passed over {} with no objects, such as {}",
                              counted(static_cast<std::int64_t>(passed_over), ".json file"),
                              example.string()));
  }
  return files;
}

std::vector<SceneFile> find_inputs(std::span<const std::string> inputs,
                                   std::vector<fs::path> (*search)(const fs::path&)) {
  std::vector<SceneFile> found;
  std::set<std::string> seen;
  const auto add = [&](const fs::path& path, const fs::path& name) {
    if (seen.insert(absolute(path).lexically_normal()).second) found.push_back({path, name});
  };
  for (const std::string& text : inputs) {
    const fs::path input = parse_path(text);
    if (std::error_code ignored; !is_directory(input, ignored)) {
      add(input, input.stem());
      continue;
    }
    for (const fs::path& path : search(input)) {
      add(path, path.lexically_relative(input).replace_extension());
    }
  }
  return found;
}

}  // namespace

std::vector<SceneFile> find_scenes(std::span<const std::string> inputs) {
  return find_inputs(inputs, scenes_in);
}

std::vector<SceneFile> find_scenes_and_models(std::span<const std::string> inputs) {
  return find_inputs(inputs, scenes_and_models_in);
}

std::vector<fs::path> files_under(const fs::path& folder, std::string_view extension) {
  return wanted_files(folder, [&](const fs::path& path) { return has_extension(path, extension); });
}

bool matches(const SceneFile& scene, const std::string& glob) {
  const std::string names[] = {scene.name, scene.name + scene.path.extension().string(), scene.path,
                               scene.path.stem(), scene.path.filename()};
  return std::ranges::any_of(
      names, [&](const std::string& name) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; });
}

}  // namespace rc::cli
