// The sections that light a scene: `lights`, `environment` and `floor`.
#pragma once

#include <vector>

#include "models/assets.h"
#include "scenes/animated.h"
#include "scenes/document/document.h"
#include "scenes/environment/environment.h"
#include "scenes/environment/floor.h"
#include "scenes/lights/world_light.h"

namespace rc {

Animated<std::vector<WorldLight>> read_lights(const Node& node);
Animated<Surroundings> read_environment(const Node& node, Assets& assets);
Animated<Floor> read_floor(const Node& node);

}  // namespace rc
