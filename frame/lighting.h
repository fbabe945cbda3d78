// Lights and materials, with GL's defaults unless noted. Everything is in eye space.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/enum.h"
#include "base/math.h"
#include "frame/texture.h"

namespace rc {

struct Spot {
  vec3 direction{0, 0, -1};    // any length but zero
  float cutoff = 90;           // degrees, 0 to 90
  float exponent = 0;          // 0 to 128
  std::optional<float> inner;  // for Pbr: degrees; light fades from here to the cutoff
};

// How much of a light reaches a point p whose interpolated unit normal, turned toward the light, is
// n. With q the w of to_map * p, the point looked up is to_map * (p + n * normal_offset * q). The
// result is the mean of taps * taps filtered comparisons, on a grid around it. It scales the
// light's diffuse and specular terms.
struct Shadow {
  TextureHandle map;  // of a depth buffer, with a sampler that compares
  mat4 to_map{1};     // to (s, t, r, q)
  float normal_offset = 0;
  int taps = 1;       // 1 to 8
  float spacing = 1;  // of the taps, in texels
};

struct Light {
  vec4 position{0, 0, 0, 1};  // w is 1, or 0 for a directional light: then xyz points toward it
  vec3 ambient{0};
  vec3 diffuse{1};
  vec3 specular{1};
  vec3 attenuation{1, 0, 0};  // constant, linear, quadratic; not applied to a directional light
  std::optional<Spot> spot;
  std::optional<Shadow> shadow;  // a draw under such a light is lit per pixel, whatever it says
  std::optional<float> range;    // for Pbr: light fades to nothing at this distance
};

struct Lights {
  vec3 ambient{0.2F};
  std::vector<Light> sources;

  bool have_shadows() const {
    return std::ranges::any_of(sources,
                               [](const Light& light) { return light.shadow.has_value(); });
  }
};

struct Material {
  vec3 ambient{0.2F};
  vec4 diffuse{0.8F, 0.8F, 0.8F, 1};  // its alpha is the lit colour's alpha
  vec3 specular{0};
  vec3 emission{0};
  float shininess = 10;  // fixed function takes 0 to 128
  bool operator==(const Material&) const = default;
};

// The colours of a material that the vertex colour can stand in for.
RC_ENUM(TrackedColor, ambient_and_diffuse, ambient, diffuse, specular, emission, none)

struct Lighting {
  std::shared_ptr<const Lights> lights;
  Material material;
  bool color_material = false;  // the vertex colour stands in for the `tracked` colours
  bool two_side = false;        // back faces are lit with the normal reversed

  // The rest serves fixed function at the vertices. The first is not GL's default.
  bool local_viewer = true;
  std::optional<Material> back_material;  // under two_side, where it differs
  std::array<TrackedColor, 2> tracked{};  // of the front and the back
  bool operator==(const Lighting&) const = default;
};

}  // namespace rc
