// A draw's fragment shading, as a short list of stages that each run over a batch of fragments.
//
// A stage reads registers and writes one. A register holds, for every fragment, either up to four
// floats or up to two colours. Colours are 16-bit fixed point, in which 1 is 32767.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math.h"

namespace rc::raster {

inline constexpr int fixed_one = 32767;

// Red and blue, then green and alpha: masking and shifting an RGBA8 word gives these two halves.
struct FixedColor {
  std::int16_t r, b, g, a;

  vec4 to_floats() const { return vec4(r, g, b, a) / static_cast<float>(fixed_one); }
  bool operator==(const FixedColor&) const = default;
};

// What the vertex stage can hand to fragments, 16 bytes each.
struct Varying {
  enum Kind : std::uint8_t {
    colors,  // primary and secondary
    back_colors,
    texcoords,  // s, t, r, q
    fog_distance,
    position,
    normal,  // and then z in eye space
    tangent,
    bitangent,
    point_size,
  };
  Kind kind = colors;
  std::uint8_t index = 0;  // in the plan's coordinates

  bool holds_colors() const { return kind == colors || kind == back_colors; }
  bool operator==(const Varying&) const = default;
};

enum class Op : std::uint8_t {
  // Sources
  constant,
  barycentrics,        // the perspective-correct weights of vertices 1 and 2
  interpolate,         // `count` floats
  interpolate_colors,  // `count` colours
  destination,
  // Floats in
  project,         // s/q, t/q, r/q
  sprite,          // barycentrics, and the coordinates of whatever is not a point
  sample,          // coordinates
  antialias,       // point size; gives 1 in RGB, and the coverage in alpha
  fog,             // distance; gives 1 - f in RGB, and 0 in alpha
  perturb_normal,  // normal, tangent, bitangent, texel; `index` 1 flips green
  face_viewer,     // normal
  shadow,          // position, normal; gives the visibility of the light with shadow `index`
  light,           // position, normal, vertex colour, normal without bumps; gives two colours
  pbr,             // its inputs are too many for a stage, and are in the PbrPlan
  // Colours in, and clamped colours out
  secondary,
  alpha_of,
  invert,
  merge,  // the first's RGB with the second's alpha
  multiply,
  add,
  add_signed,
  subtract,
  minimum,
  maximum,
  dot3,
  mix,           // from the first to the second, by the third
  mix_by_alpha,  // the same, by the third's alpha
  logic_op,      // source, destination
  // Effects
  discard_uncovered,
  alpha_to_coverage,
  alpha_test,
  late_depth_stencil,
  store_surfaces,        // normal, and the register whose plane `index` is z in eye space
  interpolate_surfaces,  // barycentrics; stores the varying as it is
  store,
  record,  // tells a probe the value; only in programs that explain a pixel
};

// An effect yields no value. It is never dropped, nor shared with an earlier one.
constexpr bool is_effect(Op op) {
  using enum Op;
  return op == discard_uncovered || op == alpha_to_coverage || op == alpha_test ||
         op == late_depth_stencil || op == store_surfaces || op == interpolate_surfaces ||
         op == store || op == record;
}

// What a `record` stage's value means.
enum class Note : std::uint8_t {
  primary,
  secondary,
  normal,
  lookup,      // coordinates, and the texel
  visibility,  // of the light `index`
  unit_result,
  fog_factor,
  source,
};

// A stage's index while a program is built, and a register afterwards.
using Value = std::int16_t;
inline constexpr Value no_value = -1;

struct Stage {
  Op op = Op::constant;
  std::array<Value, 4> in{no_value, no_value, no_value, no_value};
  Value out = no_value;
  Varying varying;
  std::uint8_t index = 0;  // the varying's slot, the texture's place in the plan, or a choice
  std::uint8_t count = 0;
  Note note = Note::source;
  FixedColor constant{};
  const char* name = nullptr;  // of a recorded lookup, in the scene format's words
  bool operator==(const Stage&) const = default;
};

struct Program {
  std::vector<Stage> stages;
  std::size_t per_sample = 0;  // under multisampling, the stages from here on blend each sample
  int register_count = 0;
};

}  // namespace rc::raster
