#include "cli/inputs/named_files.h"

#include <set>
#include <string>

#include "base/errors.h"
#include "base/files.h"
#include "cli/extensions.h"
#include "cli/inputs/scene_access.h"
#include "models/model.h"
#include "models/named_files.h"
#include "scenes/shaders/shader_files.h"

namespace rc::cli {
namespace {

namespace fs = std::filesystem;

// A word without a dot or a slash is a key, a value's name or a texture's.
void add_paths_in(std::string_view json, std::set<std::string>& paths) {
  for_each_json_string(json, [&](std::string_view key, const std::string& text) {
    if (key.ends_with("file") || text.find_first_of("./") != std::string::npos) paths.insert(text);
  });
}

std::vector<fs::path> locate_all(const std::set<std::string>& names, const fs::path& named_by) {
  Assets assets({});
  std::vector<fs::path> files;
  for (const std::string& name : names) {
    try {
      if (const auto file = assets.locate(name, named_by)) files.push_back(*file);
    } catch (const InputError&) {  // loading the scene will say that the name is ambiguous
    }
  }
  return files;
}

std::vector<fs::path> files_named_by_overrides(const SceneRequest& request) {
  std::set<std::string> names;
  for (const std::string& assignment : request.overrides) {
    const std::string value = assignment.substr(assignment.find('=') + 1);
    names.insert(value);
    add_paths_in(value, names);
  }
  return locate_all(names, request.input.value_or(""));
}

// Scenes may share a large model, which `searched` spares a second look.
void add_named_files(const SceneRequest& request, std::set<fs::path>& searched, InputFiles& files) {
  std::vector<fs::path> named = files_named_by_overrides(request);
  if (request.input && is_scene_file(*request.input)) {
    for (fs::path& file : files_named_by_scene(*request.input)) named.push_back(std::move(file));
  } else if (request.input) {
    named.push_back(*request.input);
  }
  named.insert(named.end(), request.shaders.begin(), request.shaders.end());
  for (const std::string& assignment : request.uniforms)
    named.emplace_back(assignment.substr(assignment.find('=') + 1));
  for (const fs::path& file : named) {
    files.add(file);
    if (stage_of_file(file)) {
      for (const fs::path& included : files_included_by(file, request.asset_rules))
        files.add(included);
    }
    if (!is_model_file(file) || !searched.insert(file.lexically_normal()).second) continue;
    for (const fs::path& side : files_named_by_model(file, request.asset_rules)) files.add(side);
  }
}

}  // namespace

std::vector<fs::path> files_named_by_scene(const fs::path& scene) try {
  std::set<std::string> names;
  add_paths_in(read_file(scene, limits::scene_bytes), names);
  return locate_all(names, scene);
} catch (const InputError&) {
  return {};  // loading it will say why
}

void protect_inputs(std::span<const SceneFile> inputs, const SceneRequest& options,
                    InputFiles& files) {
  for (const SceneFile& input : inputs) files.add(input.path);
  for (const auto& file : {options.environment, options.cameras}) {
    if (file) files.add(*file);
  }
  files.add_when_needed([all = std::vector(inputs.begin(), inputs.end()), options, &files] {
    std::set<fs::path> searched;
    for (const SceneFile& input : all)
      add_named_files(request_for(options, input), searched, files);
  });
}

}  // namespace rc::cli
