// What the commands ask of a scene.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/inputs/scene_search.h"
#include "cli/options.h"
#include "frame/backend.h"
#include "images/provenance.h"
#include "scenes/scene.h"

namespace rc::cli {

// A built-in scene has no path.
SceneRequest request_for(SceneRequest options, const SceneFile& input);

Scene load_and_warn(const SceneRequest& request);

// Those that --frames lists, or all.
std::vector<int> chosen_frames(int frame_count, const std::optional<std::string>& list);

// The same for every input, if the options alone decide how many frames there are.
std::optional<std::vector<int>> frames_chosen_by(const RenderOptions& options);

Provenance provenance_of(const Scene& scene, int frame, const Backend& backend);

}  // namespace rc::cli
