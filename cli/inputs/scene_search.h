// The scenes that files and folders on the command line stand for.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace rc::cli {

struct SceneFile {
  std::filesystem::path path;
  std::string name;  // "sub/name" for sub/name.json under a folder; a named file's stem
};

// A folder stands for its .json files at any depth, apart from hidden ones and JSON Schemas. Models
// there are taken for assets. Each file comes once. A folder with no scene is an InputError.
std::vector<SceneFile> find_scenes(std::span<const std::string> inputs);

// The same, but a folder stands for its models too. Beside models, a .json file that is sound but
// has no objects is their metadata, and is passed over with a warning, as cameras always are.
std::vector<SceneFile> find_scenes_and_models(std::span<const std::string> inputs);

// Whether a shell pattern matches its name or its path, or the last part of either.
bool matches(const SceneFile& scene, const std::string& glob);

}  // namespace rc::cli
