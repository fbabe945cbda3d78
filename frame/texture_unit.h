// The state of one texture unit (OpenGL 1.5, sections 2.11.4 and 3.8.13).
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "base/enum.h"
#include "frame/texture.h"

namespace rc {

RC_ENUM(TextureEnv, modulate, replace, decal, blend, add, combine)
RC_ENUM(CombineFunc, replace, modulate, add, add_signed, interpolate, subtract, dot3_rgb, dot3_rgba)
RC_ENUM(CombineSource, texture, previous, constant, primary_color, texture0, texture1, texture2,
        texture3, texture4, texture5, texture6, texture7)
RC_ENUM(CombineOperand, src_color, one_minus_src_color, src_alpha, one_minus_src_alpha)
RC_ENUM(TexGenMode, object_linear, eye_linear, sphere_map, reflection_map, normal_map)

struct Combiner {
  CombineFunc combine = CombineFunc::modulate;
  std::array<CombineSource, 3> sources{CombineSource::texture, CombineSource::previous,
                                       CombineSource::constant};
  std::array<CombineOperand, 3> operands{CombineOperand::src_color, CombineOperand::src_color,
                                         CombineOperand::src_alpha};
  int scale = 1;  // 1, 2 or 4
  bool operator==(const Combiner&) const = default;
};

constexpr int argument_count(CombineFunc func) {
  return func == CombineFunc::replace ? 1 : func == CombineFunc::interpolate ? 3 : 2;
}

// The unit that a crossbar source names.
constexpr std::optional<int> crossbar_unit(CombineSource source) {
  if (source < CombineSource::texture0) return std::nullopt;
  return static_cast<int>(source) - static_cast<int>(CombineSource::texture0);
}

struct TexGen {
  TexGenMode mode = TexGenMode::eye_linear;
  vec4 plane{0};  // in object space for object_linear, in eye space for eye_linear
  bool operator==(const TexGen&) const = default;
};

struct TextureUnit {
  TextureHandle texture;
  int uv_set = 0;                               // which of the primitives' texcoords
  std::array<std::optional<TexGen>, 4> texgen;  // s, t, r, q
  mat4 matrix{1};
  TextureEnv env = TextureEnv::modulate;
  vec4 color{0};
  Combiner rgb;
  Combiner alpha{.operands = {CombineOperand::src_alpha, CombineOperand::src_alpha,
                              CombineOperand::src_alpha}};
  bool point_sprite = false;  // on a point, s runs from 0 to 1 across it, and t down it
  float lod_bias = 0;
  bool operator==(const TextureUnit&) const = default;
};

}  // namespace rc
