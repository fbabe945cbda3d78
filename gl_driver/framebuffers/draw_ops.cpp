#include "gl_driver/framebuffers/draw_ops.h"

#include <algorithm>

#include "gl_driver/api/values.h"
#include "gl_driver/context.h"
#include "gl_driver/framebuffers/clamping.h"

namespace rc::gl {
namespace {

StencilTest stencil_test_of(const StencilFace& face) {
  return {face.func,
          static_cast<std::uint8_t>(std::clamp(face.ref, 0, 0xFF)),
          static_cast<std::uint8_t>(face.mask),
          static_cast<std::uint8_t>(face.write_mask),
          face.fail,
          face.zfail,
          face.zpass};
}

MultisampleOps multisample_ops_of(const MultisampleState& state, bool has_alpha) {
  MultisampleOps ops{state.alpha_to_coverage && has_alpha, state.alpha_to_one && has_alpha};
  if (state.has_coverage) {
    const int covered = (1 << nearest_int(state.coverage * 4)) - 1;
    ops.sample_mask = state.inverts_coverage ? covered ^ 0xF : covered;
  }
  if (state.has_mask) ops.sample_mask &= state.mask;
  return ops;
}

// `color_mask` gets what any draw buffer has, so one draw buffer needs nothing else.
void set_masks(const ColorState& state, const Target& target, FragmentOps& ops) {
  ops.color_mask = {};
  for (const ColorTarget& color : target.colors) {
    for (int c = 0; c < 4; ++c) ops.color_mask[c] |= state.masks[color.draw_buffer][c];
  }
  for (const ColorTarget& color : target.colors) {
    for (int c = 0; c < 4; ++c) {
      if (ops.color_mask[c] && !state.masks[color.draw_buffer][c])
        ops.masked_channels |= 1U << (4 * color.draw_buffer + c);
    }
  }
}

void set_blending(const ColorState& state, const Target& target, FragmentOps& ops) {
  const auto blends = [&](const ColorTarget& color) { return state.blends[color.draw_buffer]; };
  if (std::ranges::none_of(target.colors, blends)) return;
  require(!state.blend.is_dual_source() || target.colors.back().draw_buffer == 0,
          GL_INVALID_OPERATION, "dual-source blending takes only the first draw buffer");
  ops.blend = state.blend;
  if (ops.blend->alpha_equation == ops.blend->equation) ops.blend->alpha_equation.reset();
  for (const ColorTarget& color : target.colors) {
    if (!blends(color)) ops.unblended |= 1 << color.draw_buffer;
  }
}

}  // namespace

// A test of a buffer that is not there passes (sections 4.1.5 and 4.1.6).
FragmentOps fragment_ops_for(const Context& c, const Target& target) {
  const auto has_integers = [](const ColorTarget& color) {
    return layout_of(color.format).is_integer();
  };
  require(!c.api.is_compatibility() || c.programs.has(shader::Stage::fragment) ||
              std::ranges::none_of(target.colors, has_integers),
          GL_INVALID_OPERATION, "only a fragment shader can draw into integers");
  // What goes by alpha is skipped if the first draw buffer has integers.
  const bool has_alpha =
      target.colors.empty() || target.colors[0].draw_buffer != 0 || !has_integers(target.colors[0]);
  FragmentOps ops{.depth = {CompareFunc::always, false}};
  if (c.color.tests_alpha && has_alpha)
    ops.alpha_test = {c.color.alpha_test.func, saturate(c.color.alpha_test.ref)};
  if (c.depth.enabled && target.depth) ops.depth = c.depth.test;
  if (c.stencil.enabled && target.stencil) {
    ops.stencil = stencil_test_of(c.stencil.faces[StencilState::front]);
    const StencilTest back = stencil_test_of(
        c.stencil.faces[c.stencil.two_side ? StencilState::two_sided_back : StencilState::back]);
    if (back != *ops.stencil) ops.back_stencil = back;
  }
  if (!c.color.has_logic_op) {
    set_blending(c.color, target, ops);
  } else if (c.color.logic_op != LogicOp::copy) {
    ops.logic_op = c.color.logic_op;
  }
  set_masks(c.color, target, ops);
  if (c.multisample.enabled && target.samples > 1)
    ops.multisample = multisample_ops_of(c.multisample, has_alpha);
  ops.clamps_color = clamps_fragment_color(c, target);
  return ops;
}

bool needs_colors(const FragmentOps& ops) {
  return ops.color_mask != ColorMask{} || ops.alpha_test || ops.multisample.alpha_to_coverage;
}

Target layer_of(const Target& target, int layer) {
  if (!target.layers) return target;
  return layer >= 0 && layer < std::ssize(*target.layers) ? (*target.layers)[layer] : Target();
}

}  // namespace rc::gl
