#include "gl_driver/framebuffers/draw_ops.h"

#include <algorithm>

#include "gl_driver/api/values.h"
#include "gl_driver/context.h"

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

Blend blend_for(Blend blend, const Target& target) {
  if (blend.alpha_equation == blend.equation) blend.alpha_equation.reset();
  if (target.has_alpha) return blend;
  for (BlendFactor* factor : {&blend.src, &blend.dst}) {
    using enum BlendFactor;
    if (*factor == dst_alpha) *factor = one;
    if (*factor == one_minus_dst_alpha || *factor == src_alpha_saturate) *factor = zero;
  }
  return blend;
}

MultisampleOps multisample_ops_of(const MultisampleState& state) {
  MultisampleOps ops{state.alpha_to_coverage, state.alpha_to_one};
  if (state.has_coverage) {
    const int covered = (1 << nearest_int(state.coverage * 4)) - 1;
    ops.sample_mask = state.inverts_coverage ? covered ^ 0xF : covered;
  }
  return ops;
}

}  // namespace

// A test of a buffer that is not there passes (sections 4.1.5 and 4.1.6).
FragmentOps fragment_ops_for(const Context& c, const Target& target) {
  FragmentOps ops{.depth = {CompareFunc::always, false}};
  if (c.color.tests_alpha) ops.alpha_test = c.color.alpha_test;
  if (c.depth.enabled && target.depth) ops.depth = c.depth.test;
  if (c.stencil.enabled && target.stencil) {
    ops.stencil = stencil_test_of(c.stencil.faces[0]);
    if (c.stencil.two_side) ops.back_stencil = stencil_test_of(c.stencil.faces[1]);
  }
  if (c.color.has_logic_op) {
    if (c.color.logic_op != LogicOp::copy) ops.logic_op = c.color.logic_op;
  } else if (c.color.blends) {
    ops.blend = blend_for(c.color.blend, target);
  }
  ops.color_mask = target.color ? c.color.mask : std::array<bool, 4>{};
  if (!target.has_alpha) ops.color_mask[3] = ops.color_mask[2];  // a whole mask is the fastest
  if (c.multisample.enabled && target.samples > 1) {
    ops.multisample = multisample_ops_of(c.multisample);
  }
  return ops;
}

bool needs_colors(const FragmentOps& ops) {
  return ops.color_mask != std::array<bool, 4>{} || ops.alpha_test ||
         ops.multisample.alpha_to_coverage;
}

Target layer_of(const Target& target, int /*layer*/) { return target; }

}  // namespace rc::gl
