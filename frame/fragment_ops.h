// The per-fragment operations (OpenGL 1.5, section 4.1), with GL's defaults unless noted.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/enum.h"
#include "base/math.h"

namespace rc {

// In GL's order: bits 0, 1 and 2 of a value say whether less, equal and greater pass.
RC_ENUM(CompareFunc, never, less, equal, lequal, greater, notequal, gequal, always)
RC_ENUM(StencilOp, keep, zero, replace, incr, decr, invert, incr_wrap, decr_wrap)
RC_ENUM(BlendEquation, func_add, func_subtract, func_reverse_subtract, min, max)
RC_ENUM(BlendFactor, zero, one, src_color, one_minus_src_color, dst_color, one_minus_dst_color,
        src_alpha, one_minus_src_alpha, dst_alpha, one_minus_dst_alpha, constant_color,
        one_minus_constant_color, constant_alpha, one_minus_constant_alpha, src_alpha_saturate)

struct AlphaTest {
  CompareFunc func = CompareFunc::always;
  float ref = 0;
  bool operator==(const AlphaTest&) const = default;
};

struct StencilTest {
  CompareFunc func = CompareFunc::always;
  std::uint8_t ref = 0;
  std::uint8_t mask = 0xFF;
  std::uint8_t write_mask = 0xFF;
  StencilOp fail = StencilOp::keep;
  StencilOp zfail = StencilOp::keep;
  StencilOp zpass = StencilOp::keep;
  bool operator==(const StencilTest&) const = default;
};

struct DepthTest {
  CompareFunc func = CompareFunc::lequal;  // not GL's `less`, so that later passes draw
  bool write = true;
  bool operator==(const DepthTest&) const = default;
};

struct Blend {
  BlendFactor src = BlendFactor::one;
  BlendFactor dst = BlendFactor::zero;  // neither destination factor may be src_alpha_saturate
  BlendFactor src_alpha = src;
  BlendFactor dst_alpha = dst;
  BlendEquation equation = BlendEquation::func_add;
  vec4 color{0};
  bool operator==(const Blend&) const = default;
};

struct FragmentOps {
  std::optional<AlphaTest> alpha_test;
  std::optional<StencilTest> stencil;
  DepthTest depth;
  std::optional<Blend> blend;
  std::array<bool, 4> color_mask{true, true, true, true};
  bool operator==(const FragmentOps&) const = default;
};

}  // namespace rc
