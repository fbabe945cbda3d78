#include "gl_backend/fragment_state.h"

#include "gl_backend/enums.h"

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
  gl.BlendColor(blend.color.r, blend.color.g, blend.color.b, blend.color.a);
}

template <class Stage>
void set_stage(const Api& gl, GLenum capability, Shadow<std::optional<Stage>>& shadow,
               const std::optional<Stage>& stage) {
  if (!shadow.change(stage)) return;
  gl.set_enabled(capability, stage.has_value());
  if (stage) set_parameters(gl, *stage);
}

}  // namespace

void FragmentState::clear(Rgba8 color) {
  apply(FragmentOps{.stencil = StencilTest{}});  // the write masks apply to a clear, too
  const vec4 value = vec4(color) / 255.0F;
  gl.ClearColor(value.r, value.g, value.b, value.a);
  gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void FragmentState::apply(const FragmentOps& ops) {
  set_stage(gl, GL_ALPHA_TEST, alpha_test_, ops.alpha_test);
  set_stage(gl, GL_STENCIL_TEST, stencil_, ops.stencil);
  set_stage(gl, GL_BLEND, blend_, ops.blend);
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
