// Lights and materials, with GL's defaults unless noted. Everything is in eye space.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/math.h"

namespace rc {

struct Spot {
  vec3 direction{0, 0, -1};  // any length but zero
  float cutoff = 90;         // degrees, 0 to 90
  float exponent = 0;        // 0 to 128
};

struct Light {
  vec4 position{0, 0, 0, 1};  // w is 1, or 0 for a directional light: then xyz points toward it
  vec3 ambient{0};
  vec3 diffuse{1};
  vec3 specular{1};
  vec3 attenuation{1, 0, 0};  // constant, linear, quadratic; not applied to a directional light
  std::optional<Spot> spot;   // only where w is 1
};

struct Lights {
  vec3 ambient{0.2F};
  std::vector<Light> sources;
};

struct Material {
  vec3 ambient{0.2F};
  vec4 diffuse{0.8F, 0.8F, 0.8F, 1};  // its alpha is the lit colour's alpha
  vec3 specular{0};
  vec3 emission{0};
  float shininess = 10;  // fixed function takes 0 to 128
  bool operator==(const Material&) const = default;
};

// Normals are normalised, and the viewer is local.
struct Lighting {
  std::shared_ptr<const Lights> lights;
  Material material;
  bool color_material = false;  // the vertex colour stands in for ambient and diffuse
  bool two_side = false;        // back faces are lit with the normal reversed
};

}  // namespace rc
