#pragma once

#include <optional>

#include "base/math.h"

namespace rc {

inline constexpr float no_cone = 180;  // GL's default cutoff

struct ShadowSettings {
  std::optional<int> size;  // of the map; without one, it suits the picture
  double softness = 1;
};

// A light as a scene gives it, at one time.
struct WorldLight {
  std::optional<dvec4> position;   // with no direction either, the light is at the camera
  std::optional<dvec4> direction;  // the way the light travels
  std::optional<float> cutoff;
  std::optional<float> exponent;
  vec3 ambient{0};
  vec3 diffuse{1};
  vec3 specular{1};
  float intensity = 1;  // under `pbr`
  dvec3 attenuation{1, 0, 0};
  std::optional<ShadowSettings> shadow;
};

}  // namespace rc
