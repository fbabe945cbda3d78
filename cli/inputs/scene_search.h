// The scenes that files and folders on the command line stand for.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rc::cli {

struct SceneFile {
  std::filesystem::path path;
  std::string name;  // "sub/name" for sub/name.json under a folder; a named file's stem
  std::optional<std::filesystem::path> folder;  // on the command line, in which it was found

  std::string file() const { return name + path.extension().string(); }
};

// Whether a folder's model is an input even if a scene there names it.
enum class NamedModels { are_inputs, are_assets };

// A folder stands for its scenes and models at any depth, also those in a format that we cannot
// read, but for no hidden files, JSON Schemas or metadata. If it has no models, it also stands for
// the fragment shaders that nothing there names. Each file comes once. A folder with none is an
// InputError.
std::vector<SceneFile> find_scenes(std::span<const std::string> inputs, NamedModels named_models);

// Whether a shell pattern matches its name or its path, or the last part of either.
bool matches(const SceneFile& scene, const std::string& glob);

}  // namespace rc::cli
