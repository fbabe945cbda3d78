// The options that choose a picture, as the scene values that they are short for.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/document/json.h"
#include "scenes/scene.h"

namespace rc {

struct Technique;

// These throw InputError. The first is the one whose built-in scene stands in for no input.
const Technique& requested_technique(const SceneRequest& request);
void apply_options(Json& root, const SceneRequest& request);

// What is malformed is left out, for the reader to report with its place.
std::vector<Json*> objects_in(Json& root);

// The models, if there are any, and otherwise every object.
std::vector<Json*> models_in(Json& root);

// Views or a file of cameras, all of which are to see one scene.
bool has_many_cameras(const Json& root);

// An option's path leads from the current folder, and a scene's from the scene. Throws InputError.
std::string path_from_scene(const std::filesystem::path& path, std::string_view option,
                            const SceneRequest& request);

}  // namespace rc
