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
// In GL's order: bits 0 to 3 of a value give the result for s & d, s & ~d, ~s & d and ~s & ~d.
RC_ENUM(LogicOp, clear, and_, and_reverse, copy, and_inverted, noop, xor_, or_, nor, equiv, invert,
        or_reverse, copy_inverted, or_inverted, nand, set)

// Section 4.1.3. Each applies only in a pass that has several samples.
struct MultisampleOps {
  bool alpha_to_coverage = false;
  bool alpha_to_one = false;
  std::uint8_t sample_mask = 0xF;
  bool operator==(const MultisampleOps&) const = default;
};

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
  BlendFactor dst = BlendFactor::zero;
  BlendFactor src_alpha = src;
  BlendFactor dst_alpha = dst;
  BlendEquation equation = BlendEquation::func_add;
  vec4 color{0};
  std::optional<BlendEquation> alpha_equation;  // where it differs

  // For each factor above: whether its `src` is a fragment shader's second source.
  std::array<bool, 4> reads_second_source{};

  bool is_dual_source() const { return reads_second_source != std::array<bool, 4>{}; }
  bool operator==(const Blend&) const = default;
};

using ColorMask = std::array<bool, 4>;

struct FragmentOps {
  std::optional<AlphaTest> alpha_test;
  std::optional<StencilTest> stencil;
  DepthTest depth;
  std::optional<Blend> blend;
  ColorMask color_mask{true, true, true, true};
  std::optional<StencilTest> back_stencil;  // for back faces, in place of `stencil` if that is set
  std::optional<LogicOp> logic_op;          // in place of blending; floats and sRGB ignore it
  MultisampleOps multisample;
  bool clamps_color = false;  // a shader's, from 0 to 1, also where the attachment has more room

  // Where draw buffers differ: a bit for each that never blends, and four for each that take
  // red, green, blue and alpha out of `color_mask`.
  std::uint8_t unblended = 0;
  std::uint32_t masked_channels = 0;

  ColorMask color_mask_of(int draw_buffer) const {
    ColorMask mask = color_mask;
    for (int c = 0; c < 4; ++c) mask[c] &= (masked_channels >> (4 * draw_buffer + c) & 1) == 0;
    return mask;
  }
  bool operator==(const FragmentOps&) const = default;
};

}  // namespace rc
