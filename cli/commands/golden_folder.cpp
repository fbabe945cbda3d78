#include "cli/commands/golden_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/extensions.h"
#include "cli/inputs/folder_search.h"
#include "models/foreign_formats.h"
#include "models/model.h"
#include "scenes/shaders/shader_files.h"

namespace rc::cli {
namespace {

// "name" for "name.0007", and otherwise the same.
std::string without_frame_number(const std::string& name) {
  const std::size_t dot = name.find_last_not_of("0123456789");
  const bool numbered = dot != std::string::npos && name[dot] == '.' && name.size() - dot > 4;
  return numbered ? name.substr(0, dot) : name;
}

// Of the scenes, models and shaders that lie beside these, whether or not the command line has
// them.
std::set<std::string> names_around(std::span<const SceneFile> scenes) {
  std::set<std::string> names;
  std::set<std::filesystem::path> folders;
  for (const SceneFile& scene : scenes) {
    names.insert(scene.name);
    if (!scene.folder) folders.insert("." / scene.path.parent_path());
  }
  for (std::error_code ignored; const std::filesystem::path& folder : folders) {
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      const std::filesystem::path& path = entry.path();
      if (is_scene_file(path) || is_model_file(path) || is_fragment_shader_file(path))
        names.insert(path.stem());
      if (entry.is_directory(ignored)) names.insert(path.filename().native() + '/');
    }
  }
  return names;
}

}  // namespace

std::filesystem::path golden_path(const std::filesystem::path& folder, const std::string& name,
                                  std::optional<int> frame) {
  return folder / (frame ? fmt::format("{}.{:04}.png", name, *frame) : name + ".png");
}

std::map<std::filesystem::path, std::filesystem::path> find_clashes(
    std::span<const SceneFile> scenes) {
  std::map<std::string, std::filesystem::path> owners;
  for (const SceneFile& scene : scenes) {
    if (!is_foreign_model(scene.path)) owners.emplace(scene.name, scene.path);
  }
  std::map<std::filesystem::path, std::filesystem::path> clashes;
  for (const SceneFile& scene : scenes) {
    if (is_foreign_model(scene.path)) continue;  // it has no golden
    for (const std::string& name : {scene.name, without_frame_number(scene.name)}) {
      const auto owner = owners.find(name);
      if (owner == owners.end() || owner->second == scene.path) continue;
      clashes.emplace(scene.path, owner->second);
      clashes.emplace(owner->second, scene.path);
    }
  }
  return clashes;
}

std::vector<std::string> find_orphans(const std::filesystem::path& folder,
                                      std::span<const SceneFile> found,
                                      std::span<const SceneResult> checked, OrphanScope scope) {
  std::error_code ignored;
  if (!is_directory(folder, ignored)) return {};
  std::set<std::string> used;
  std::set<std::string> finished;
  for (const SceneResult& scene : checked) {
    if (scene.error.empty()) finished.insert(scene.name);
    for (const FrameResult& frame : scene.frames) {
      if (frame.golden) used.insert(frame.golden->file);
    }
  }
  const std::set<std::string> names = names_around(found);
  const auto is_unchecked_scene = [&](const std::string& name) {
    return !finished.contains(name) &&
           (names.contains(name) || names.contains(name.substr(0, name.find('/') + 1)));
  };
  const auto is_png = [](const auto& path) { return has_extension(path, {".png"}); };
  std::vector<std::string> orphans;
  for (const std::filesystem::path& file : files_under(folder, is_png)) {
    if (used.contains(file)) continue;
    const std::string name = file.lexically_relative(folder).replace_extension();
    if (is_unchecked_scene(name) || is_unchecked_scene(without_frame_number(name))) continue;
    if (scope == OrphanScope::own && !finished.contains(name) &&
        !finished.contains(without_frame_number(name)))
      continue;
    orphans.push_back(file);
  }
  return orphans;
}

}  // namespace rc::cli
