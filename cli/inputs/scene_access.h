// What the commands ask of a scene.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/inputs/scene_search.h"
#include "frame/backend.h"
#include "images/provenance.h"
#include "scenes/scene.h"

namespace rc::cli {

// A built-in scene has no path.
SceneRequest request_for(SceneRequest options, const SceneFile& input);

Scene load_and_warn(const SceneRequest& request);

// Those that --frames lists, or all.
std::vector<int> chosen_frames(int frame_count, const std::optional<std::string>& list);

Provenance provenance_of(const Scene& scene, int frame, const Backend& backend);

}  // namespace rc::cli
