#pragma once

#include <optional>

#include "scenes/scene_data.h"

namespace rc {

// Fills in the scene from its document, and loads what that names. Throws InputError.
void read_scene(Scene::Data& scene, Assets& assets);

// Empty where a clip or a file of cameras decides it.
std::optional<int> stated_frame_count(const Node& root);

}  // namespace rc
