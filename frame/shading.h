// The ways in which a draw colours its fragments.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "base/enum.h"
#include "frame/lighting.h"
#include "frame/pbr/pbr.h"
#include "frame/texture_unit.h"

namespace rc {

RC_ENUM(ShadeModel, smooth, flat)
RC_ENUM(FogMode, exp, exp2, linear)

struct Fog {
  FogMode mode = FogMode::exp;
  vec4 color{0};
  float density = 1;
  float start = 0;
  float end = 1;
  bool operator==(const Fog&) const = default;
};

struct FixedFunction {
  vec4 color{1};  // of primitives that have no colours
  std::optional<Lighting> lighting;
  bool separate_specular = false;
  ShadeModel shade_model = ShadeModel::smooth;  // flat takes a primitive's last vertex
  std::vector<TextureUnit> units;
  bool operator==(const FixedFunction&) const = default;
};

RC_ENUM(Highlight, phong, blinn_phong, cook_torrance, color_shift)

// colour = clamp(emission + ambient + diffuse) * base + specular, and alpha = diffuse * base.
// docs/techniques.md has the formulas. `color_material` needs a mesh with colours.
struct LightingModel {
  Lighting lighting;
  Highlight highlight = Highlight::blinn_phong;
  bool per_pixel = true;  // else both terms are clamped to [0, 1] at the vertices and interpolated
  float roughness = 0.35F;
  float ior = 20;
  TextureHandle base_map;  // 2D, optional; an `alpha` texture has white for its colour
  // 2D, optional, per pixel only. Normal, tangent and bitangent are unit vectors at the vertices
  // (the last two through the modelview matrix) and are normalised again at each pixel.
  TextureHandle normal_map;
  bool flip_green = false;
  bool operator==(const LightingModel&) const = default;
};

using Shading = std::variant<FixedFunction, LightingModel, Pbr>;

// Null for an unlit draw, and for Pbr.
inline const Lighting* lighting_of(const Shading& shading) {
  if (const auto* model = std::get_if<LightingModel>(&shading)) return &model->lighting;
  const auto* fixed = std::get_if<FixedFunction>(&shading);
  return fixed != nullptr && fixed->lighting ? &*fixed->lighting : nullptr;
}

}  // namespace rc
