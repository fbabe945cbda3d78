#include "cli/inputs/scene_search.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/arguments/values.h"
#include "cli/extensions.h"
#include "cli/inputs/folder_search.h"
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

bool may_be_scene(const fs::path& path) {
  return has_extension(path, {".json"}) && !is_json_schema(path);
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

std::vector<fs::path> scenes_in(const fs::path& folder) {
  std::vector<fs::path> files = files_under(folder, may_be_scene);
  if (files.empty()) {
    throw InputError(
        fmt::format("{}: no scenes (.json files) in this folder; name a model's own file to use it",
                    folder.string()));
  }
  return files;
}

std::vector<fs::path> scenes_and_models_in(const fs::path& folder) {
  std::vector<fs::path> files = files_under(
      folder, [](const fs::path& path) { return is_model_file(path) || may_be_scene(path); });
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

bool matches(const SceneFile& scene, const std::string& glob) {
  const std::string names[] = {scene.name, scene.name + scene.path.extension().string(), scene.path,
                               scene.path.stem(), scene.path.filename()};
  return std::ranges::any_of(
      names, [&](const std::string& name) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; });
}

}  // namespace rc::cli
