#pragma once

#include <vector>

#include "scenes/view.h"

namespace rc {

// For a scene that gives none: one at the camera, or else four that are fixed in the world.
std::vector<WorldLight> default_lights(bool has_headlight);

// Throws an InputError that starts with the light's place.
std::vector<Light> lights_in_eye_space(const std::vector<WorldLight>& lights, const View& view);

}  // namespace rc
