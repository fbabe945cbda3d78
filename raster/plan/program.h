// A draw's fragment shading, as a short list of stages that each run over a batch of fragments.
//
// A stage reads registers and writes one. A register holds, for every fragment, either up to four
// floats or up to two colours. Colours are 16-bit fixed point, in which 1 is 32767.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math.h"
#include "raster/texel_store.h"

namespace rc::raster {

inline constexpr int fixed_one = 32767;
inline constexpr int register_count = 24;

// Red and blue, then green and alpha: masking and shifting an RGBA8 word gives these two halves.
struct FixedColor {
  std::int16_t r, b, g, a;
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
    normal,
    tangent,
    bitangent,
  };
  Kind kind = colors;
  std::uint8_t unit = 0;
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
  sample,          // coordinates
  fog,             // distance; gives 1 - f in RGB, and 0 in alpha
  perturb_normal,  // normal, tangent, bitangent, texel
  face_viewer,     // normal
  light,           // position, normal, vertex colour; gives two colours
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
  // Effects
  alpha_test,
  late_depth_stencil,
  store,
  record,  // tells a probe the value; only in programs that explain a pixel
};

// What a `record` stage's value means.
enum class Note : std::uint8_t {
  primary,
  secondary,
  normal,
  coordinates,
  texel,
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
  std::uint8_t slot = 0;  // of the varying in a vertex
  std::uint8_t count = 0;
  Note note = Note::source;
  FixedColor constant{};
  const TexelStore* texture = nullptr;
  bool operator==(const Stage&) const = default;
};

using Program = std::vector<Stage>;

}  // namespace rc::raster
