#include "gl_backend/state/fragment_state.h"

#include "frame/gl_tokens.h"

namespace rc::gl {
namespace {

void set_parameters(const Api& gl, const Fog& fog) {
  gl.Fogi(GL_FOG_MODE, to_gl(fog.mode));
  gl.Fogfv(GL_FOG_COLOR, &fog.color[0]);
  gl.Fogf(GL_FOG_DENSITY, fog.density);
  gl.Fogf(GL_FOG_START, fog.start);
  gl.Fogf(GL_FOG_END, fog.end);
}

void set_parameters(const Api& gl, const AlphaTest& test) {
  gl.AlphaFunc(to_gl(test.func), test.ref);
}

void set_parameters(const Api& gl, const StencilTest& test) {
  gl.StencilFunc(to_gl(test.func), test.ref, test.mask);
  gl.StencilOp(to_gl(test.fail), to_gl(test.zfail), to_gl(test.zpass));
  gl.StencilMask(test.write_mask);
}

void set_parameters(const Api& gl, const Blend& blend) {
  gl.BlendFuncSeparate(to_gl(blend.src), to_gl(blend.dst), to_gl(blend.src_alpha),
                       to_gl(blend.dst_alpha));
  gl.BlendEquation(to_gl(blend.equation));
  if (blend.alpha_equation) {
    gl.require(Feature::opengl_2);
    gl.BlendEquationSeparate(to_gl(blend.equation), to_gl(*blend.alpha_equation));
  }
  gl.BlendColor(blend.color.r, blend.color.g, blend.color.b, blend.color.a);
}

void set_parameters(const Api& gl, LogicOp op) { gl.LogicOp(to_gl(op)); }

void set_parameters(const Api& gl, const Rect& scissor) {
  gl.Scissor(scissor.origin.x, scissor.origin.y, scissor.size.x, scissor.size.y);
}

void set_parameters(const Api& gl, const MultisampleOps& ops) {
  gl.set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, ops.alpha_to_coverage);
  gl.set_enabled(GL_SAMPLE_ALPHA_TO_ONE, ops.alpha_to_one);
  const bool is_masked = ops.sample_mask != MultisampleOps().sample_mask;
  if (!gl.can_set(Feature::sample_mask, is_masked)) return;
  gl.set_enabled(GL_SAMPLE_MASK, is_masked);
  gl.SampleMaski(0, ops.sample_mask);
}

void set_back_stencil(const Api& gl, const StencilTest& test) {
  gl.require(Feature::opengl_2);
  gl.StencilFuncSeparate(GL_BACK, to_gl(test.func), test.ref, test.mask);
  gl.StencilOpSeparate(GL_BACK, to_gl(test.fail), to_gl(test.zfail), to_gl(test.zpass));
  gl.StencilMaskSeparate(GL_BACK, test.write_mask);
}

template <class Stage>
void set_stage(const Api& gl, GLenum capability, Cached<std::optional<Stage>>& cached,
               const std::optional<Stage>& stage) {
  if (!cached.change(stage)) return;
  gl.set_enabled(capability, stage.has_value());
  if (stage) set_parameters(gl, *stage);
}

}  // namespace

void FragmentState::clear(const Clear& clear) {
  // The write masks and the scissor apply to a clear, too.
  apply(FragmentOps{.stencil = StencilTest{.write_mask = clear.stencil_mask},
                    .color_mask = clear.color_mask});
  set_scissor(clear.scissor);
  const vec4 color = vec4(clear.color.value_or(ClearColor()).rgba8()) / 255.0F;
  gl.ClearColor(color.r, color.g, color.b, color.a);
  gl.ClearDepth(clear.depth.value_or(1));
  gl.ClearStencil(clear.stencil.value_or(0));
  gl.Clear((clear.color ? GL_COLOR_BUFFER_BIT : 0) | (clear.depth ? GL_DEPTH_BUFFER_BIT : 0) |
           (clear.stencil ? GL_STENCIL_BUFFER_BIT : 0));
}

void FragmentState::set_scissor(const std::optional<Rect>& scissor) {
  set_stage(gl, GL_SCISSOR_TEST, scissor_, scissor);
}

void FragmentState::apply(const FragmentOps& ops) {
  set_stage(gl, GL_ALPHA_TEST, alpha_test_, ops.alpha_test);
  if (back_stencil_.change(ops.back_stencil) || ops.back_stencil) stencil_.forget();
  set_stage(gl, GL_STENCIL_TEST, stencil_, ops.stencil);
  if (ops.back_stencil) set_back_stencil(gl, *ops.back_stencil);
  set_stage(gl, GL_BLEND, blend_, ops.blend);
  set_stage(gl, GL_COLOR_LOGIC_OP, logic_op_, ops.logic_op);
  if (multisample_.change(ops.multisample)) set_parameters(gl, ops.multisample);
  if (depth_.change(ops.depth)) {
    gl.DepthFunc(to_gl(ops.depth.func));
    gl.DepthMask(ops.depth.write);
  }
  if (color_mask_.change(ops.color_mask)) {
    gl.ColorMask(ops.color_mask[0], ops.color_mask[1], ops.color_mask[2], ops.color_mask[3]);
  }
}

void FragmentState::apply(const std::optional<Fog>& fog) { set_stage(gl, GL_FOG, fog_, fog); }

}  // namespace rc::gl
