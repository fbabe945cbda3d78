// The values of the built-in uniforms (GLSL 1.20, section 7.5), with OpenGL's defaults.
#pragma once

#include <array>
#include <span>

#include "base/limits.h"
#include "base/math.h"
#include "shader/linked.h"

namespace rc::glsl {

// Positions, directions and planes are in eye space.
struct FixedState {
  struct Light {
    vec4 ambient{0, 0, 0, 1};
    vec4 diffuse{0, 0, 0, 1};
    vec4 specular{0, 0, 0, 1};
    vec4 position{0, 0, 1, 0};
    vec3 spot_direction{0, 0, -1};
    float spot_exponent = 0;
    float spot_cutoff = 180;
    vec3 attenuation{1, 0, 0};
    bool operator==(const Light&) const = default;
  };
  struct Material {
    vec4 emission{0, 0, 0, 1};
    vec4 ambient{0.2F, 0.2F, 0.2F, 1};
    vec4 diffuse{0.8F, 0.8F, 0.8F, 1};
    vec4 specular{0, 0, 0, 1};
    float shininess = 0;
  };
  struct TextureUnit {
    mat4 matrix{1};
    vec4 color{0};
    std::array<vec4, 4> eye_planes{vec4(1, 0, 0, 0), vec4(0, 1, 0, 0)};  // s, t, r, q
    std::array<vec4, 4> object_planes = eye_planes;
  };
  struct Point {
    float size = 1;
    float min_size = 0;
    float max_size = limits::point_size;
    float fade_threshold = 1;
    vec3 attenuation{1, 0, 0};
  };
  struct Fog {
    vec4 color{0};
    float density = 1;
    float start = 0;
    float end = 1;
  };

  mat4 modelview{1};
  mat4 projection{1};
  vec2 depth_range{0, 1};
  std::array<vec4, limits::clip_distances> clip_planes{};
  Point point;
  std::array<Material, 2> materials;  // front and back
  vec4 ambient{0.2F, 0.2F, 0.2F, 1};
  std::array<Light, limits::lights> lights;
  std::array<TextureUnit, limits::texture_units> units;
  Fog fog;
};

// Whether it has any uniform whose name starts with gl_.
bool reads_fixed_state(const shader::Linked& program);

// Writes those among its uniform words. It is quick enough for every draw.
void write_fixed_state(const shader::Linked& program, const FixedState& state,
                       std::span<shader::Word> words);

}  // namespace rc::glsl
