#pragma once

#include <vector>

#include "scenes/view.h"

namespace rc {

// Throws an InputError that starts with the light's place.
std::vector<Light> lights_in_eye_space(const std::vector<WorldLight>& lights, const View& view);

}  // namespace rc
