// The metallic-roughness model of glTF 2.0, in linear light. docs/pbr.md has the formulas.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <memory>
#include <optional>

#include "base/enum.h"
#include "frame/lighting.h"
#include "frame/pbr/environment.h"
#include "frame/primitives.h"
#include "frame/texture.h"

namespace rc {

// Each map has glTF's channels, and multiplies the factor of its name.
RC_ENUM(PbrRole, base, metallic_roughness, normal, occlusion, emission, specular, specular_color,
        clearcoat, clearcoat_roughness, clearcoat_normal, sheen_color, sheen_roughness,
        transmission, thickness, iridescence, iridescence_thickness, anisotropy)
inline constexpr std::size_t pbr_role_count = static_cast<std::size_t>(PbrRole::anisotropy) + 1;

// The colours of such a map are decoded before they are filtered.
constexpr bool is_srgb(PbrRole role) {
  return role == PbrRole::base || role == PbrRole::emission || role == PbrRole::specular_color ||
         role == PbrRole::sheen_color;
}

struct PbrMap {
  TextureHandle texture;  // 2D, optional
  int uv_set = 0;         // 0 or 1
  mat3 transform{1};      // the lookup is at transform * (u, v, 1)

  explicit operator bool() const { return texture != nullptr; }
  bool operator==(const PbrMap&) const = default;
};

struct PbrMaps : std::array<PbrMap, pbr_role_count> {
  PbrMap& operator[](PbrRole role) { return at(static_cast<std::size_t>(role)); }
  const PbrMap& operator[](PbrRole role) const { return at(static_cast<std::size_t>(role)); }
};

struct PbrFactors {
  vec4 base_color{1};
  float metallic = 0;
  float roughness = 0.5F;  // alpha is its square
  float occlusion_strength = 1;
  vec3 emission{0};
  float ior = 1.5F;
  float specular = 1;
  vec3 specular_color{1};
  float clearcoat = 0;
  float clearcoat_roughness = 0;
  vec3 sheen_color{0};
  float sheen_roughness = 0;
  float transmission = 0;
  float thickness = 0;        // of the volume under the surface; 0 for a thin wall
  vec3 attenuation_color{1};  // what is left of white after `attenuation_distance` in the volume
  float attenuation_distance = std::numeric_limits<float>::infinity();
  float dispersion = 0;  // 20 over the Abbe number
  float iridescence = 0;
  float iridescence_ior = 1.3F;
  float iridescence_thickness = 400;      // in nanometres
  float iridescence_thickness_min = 100;  // where its map is 0
  float anisotropy = 0;
  float anisotropy_rotation = 0;  // in degrees, from the tangent toward the bitangent
  bool operator==(const PbrFactors&) const = default;
};

RC_ENUM(ToneMap, neutral, none)

// What a fragment's colour is. Glass is either blended from three of these, or refracted. With K
// what it shows before black, W what it shows before white, M = mix(1, W - K, alpha), and m the
// least channel of M:
enum class PbrOutput : std::uint8_t {
  shaded,        // (K, alpha)
  unlit,         // the base colour, with no exposure or tone map
  backdrop,      // the environment, in the direction of the fragment from the eye
  glass_filter,  // (M, alpha)
  glass_tint,    // (M - m, alpha)
  glass_light,   // (K * alpha, 1 - m)
  refracted,  // with what is behind it, premultiplied; alpha is 0 only where the base colour's is
};

constexpr bool is_glass(PbrOutput output) { return output >= PbrOutput::glass_filter; }

// What light through glass depends on, besides the material. Its lengths are in eye space.
struct Refraction {
  // For PbrOutput::refracted: a premultiplied sRGB picture. Without one, all behind is clear.
  TextureHandle behind;
  mat4 eye_to_behind{1};  // gives (s, t, r, q)
  mat3 eye_to_volume{1};  // a path through the volume is `thickness` long after this
  bool operator==(const Refraction&) const = default;
};

struct Pbr {
  // In linear light. A source gives pi * BRDF * N.L * diffuse, and has no other colours. `ambient`
  // is a uniform environment or, if there is an `environment`, multiplies it.
  std::shared_ptr<const Lights> lights;
  EnvironmentHandle environment;
  mat3 eye_to_environment{1};  // a rotation
  bool local_viewer = true;    // if not, the eye is far away along +z

  PbrFactors factors;
  PbrMaps maps;
  bool vertex_colors = false;  // they are linear, and multiply the base colour
  bool flip_green = false;     // of both normal maps, which are as in LightingModel
  bool two_side = false;       // back faces are lit with the normal reversed
  bool is_opaque = false;      // alpha is 1, whatever the base colour's is

  // For glass.
  std::optional<float> alpha_cutoff;  // alpha is 0 below it, and otherwise 1
  Refraction refraction;

  float exposure = 1;
  ToneMap tone_map = ToneMap::neutral;
  PbrOutput output = PbrOutput::shaded;  // in sRGB
  bool operator==(const Pbr&) const = default;
};

// Throws an InputError, for the caller to say which draw it is. Checks neither lights nor samplers.
void validate_pbr(const Pbr& pbr, const Primitives& primitives);

}  // namespace rc
