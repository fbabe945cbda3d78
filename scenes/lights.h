#pragma once

#include <optional>
#include <vector>

#include "scenes/animated.h"
#include "scenes/document/document.h"
#include "scenes/view.h"

namespace rc {

struct WorldLight {
  std::optional<dvec4> position;   // with no direction either, the light is at the camera
  std::optional<dvec4> direction;  // the way the light travels
  std::optional<float> cutoff;
  std::optional<float> exponent;
  vec3 ambient{0};
  vec3 diffuse{1};
  vec3 specular{1};
  dvec3 attenuation{1, 0, 0};
};

Animated<std::vector<WorldLight>> read_lights(const Node& node);

// Throws an InputError that starts with the light's place.
std::vector<Light> lights_in_eye_space(const std::vector<WorldLight>& lights, const View& view);

}  // namespace rc
