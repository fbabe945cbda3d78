#pragma once

#include <vector>

#include "scenes/animated.h"
#include "scenes/document/document.h"
#include "scenes/view.h"

namespace rc {

Animated<std::vector<WorldLight>> read_lights(const Node& node);

// Throws an InputError that starts with the light's place.
std::vector<Light> lights_in_eye_space(const std::vector<WorldLight>& lights, const View& view);

}  // namespace rc
