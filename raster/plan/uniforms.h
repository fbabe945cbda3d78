// The data that a draw's vertex stage and its program read. Instructions index the lists.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "raster/plan/lighting_plan.h"
#include "raster/plan/pbr/pbr_plan.h"
#include "raster/plan/textures/texture_plan.h"

namespace rc::raster {

inline constexpr int fixed_one = 32767;

// Red and blue, then green and alpha: masking and shifting an RGBA8 word gives these two halves.
struct FixedColor {
  std::int16_t r, b, g, a;

  vec4 to_floats() const { return vec4(r, g, b, a) / static_cast<float>(fixed_one); }
  bool operator==(const FixedColor&) const = default;
};

// How a vertex gets a set of texture coordinates.
struct CoordinatePlan {
  int uv_set = 0;
  std::array<std::optional<TexGen>, 4> texgen;
  mat4 matrix{1};

  bool operator==(const CoordinatePlan&) const = default;
};

// What a `record` instruction's operands mean.
struct Note {
  enum Kind { primary, secondary, normal, lookup, visibility, unit_result, fog_factor, source };

  Kind kind;
  int index = 0;               // of a lookup's texture, or of the light that is visible
  const char* name = nullptr;  // of a lookup, in the scene format's words
};

struct Uniforms {
  vec4 vertex_color{1};  // where there is no such attribute
  std::vector<CoordinatePlan> coordinates;
  std::vector<vec4> clip_planes;
  std::array<LightingPlan, 2> lighting;  // of front faces, and of back faces at the vertices

  std::vector<FixedColor> colors;
  std::vector<TexturePlan> textures;
  std::vector<Note> notes;
  PbrPlan pbr;
  Fog fog;
  AlphaTest alpha_test;
};

}  // namespace rc::raster
