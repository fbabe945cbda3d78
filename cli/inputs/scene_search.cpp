#include "cli/inputs/scene_search.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "base/files.h"
#include "base/json_output.h"
#include "base/text.h"
#include "cli/arguments/values.h"
#include "cli/extensions.h"
#include "cli/inputs/folder_search.h"
#include "cli/inputs/named_files.h"
#include "cli/output/console.h"
#include "models/confinement.h"
#include "models/foreign_formats.h"
#include "models/model.h"
#include "scenes/shaders/shader_files.h"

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

bool is_any_model(const fs::path& path) { return is_model_file(path) || is_foreign_model(path); }

bool may_be_scene(const fs::path& path) { return is_scene_file(path) && !is_json_schema(path); }

// Among scenes alone, only cameras are: any other file may be a scene with a misspelt key.
bool is_metadata(const fs::path& path, bool is_beside_models) {
  try {
    const std::string text = read_file(path, limits::scene_bytes);
    const auto has = [&](const char* key) { return text.find(key) != std::string::npos; };
    return (is_beside_models || has("\"transform_matrix\"")) && !has("\"objects\"") &&
           !has("\"overlays\"") && !has("\"mesh\"") && OutputJson::accept(text);
  } catch (const InputError&) {
    return false;
  }
}

// Drops the models and the shaders that the scenes and the shaders among the files name.
void drop_named_files(std::vector<fs::path>& files, const fs::path& folder) {
  std::set<fs::path> named;
  for (const fs::path& file : files) {
    if (!is_scene_file(file) && !stage_of_file(file)) continue;
    for (const fs::path& asset : is_scene_file(file)
                                     ? files_named_by_scene(file)
                                     : files_included_by(file, {.input_folder = folder}))
      named.insert(models::real_path(asset));
  }
  std::erase_if(files, [&](const fs::path& file) {
    return !is_scene_file(file) && named.contains(models::real_path(file));
  });
}

std::vector<fs::path> inputs_in(const fs::path& folder, NamedModels named_models) {
  std::vector<fs::path> files = files_under(folder, [](const fs::path& path) {
    return is_any_model(path) || stage_of_file(path) || may_be_scene(path);
  });
  const bool takes_shaders = std::ranges::none_of(files, is_any_model);
  if (!takes_shaders)
    std::erase_if(files, [](const fs::path& path) { return stage_of_file(path).has_value(); });
  if ((takes_shaders || named_models == NamedModels::are_assets) &&
      !std::ranges::all_of(files, is_scene_file)) {
    drop_named_files(files, folder);
  }
  std::erase_if(files, [](const fs::path& path) {
    return stage_of_file(path) && !is_fragment_shader_file(path);
  });
  const bool has_models = !std::ranges::all_of(files, is_scene_file);
  fs::path example;
  const std::size_t passed_over = std::erase_if(files, [&](const fs::path& path) {
    if (!is_scene_file(path) || !is_metadata(path, has_models)) return false;
    example = path;
    return true;
  });
  if (files.empty()) {
    throw InputError(fmt::format("{}: no scenes or models in this folder, and no fragment shaders",
                                 folder.string()));
  }
  if (passed_over > 0) {
    print_warning(fmt::format("passed over {} with no objects, such as {}",
                              counted(static_cast<std::int64_t>(passed_over), ".json file"),
                              example.string()));
  }
  return files;
}

}  // namespace

std::vector<SceneFile> find_scenes(std::span<const std::string> inputs, NamedModels named_models) {
  std::vector<SceneFile> found;
  std::set<std::string> seen;
  const auto add = [&](SceneFile file) {
    if (seen.insert(absolute(file.path).lexically_normal()).second)
      found.push_back(std::move(file));
  };
  for (const std::string& text : inputs) {
    const fs::path input = parse_path(text);
    if (std::error_code ignored; !is_directory(input, ignored)) {
      add({input, input.stem()});
      continue;
    }
    for (const fs::path& path : inputs_in(input, named_models)) {
      add({path, path.lexically_relative(input).replace_extension(), input});
    }
  }
  return found;
}

bool matches(const SceneFile& scene, const std::string& glob) {
  const std::string names[] = {scene.name, scene.file(), scene.path, scene.path.stem(),
                               scene.path.filename()};
  return std::ranges::any_of(
      names, [&](const std::string& name) { return fnmatch(glob.c_str(), name.c_str(), 0) == 0; });
}

}  // namespace rc::cli
