// The per-fragment operations and the write masks (sections 4.1 and 4.2.2).
#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {

namespace {

void set_scissor(Context& c, GLint x, GLint y, GLsizei width, GLsizei height) {
  require(width >= 0 && height >= 0, GL_INVALID_VALUE);
  c.set(c.scissor.box, {{x, y}, {width, height}}, stale::placement);
}

void alpha_func(Context& c, GLenum func, GLfloat ref) {
  c.set(c.color.alpha_test, {from_gl<CompareFunc>(func), saturate(ref)});
}

StencilFace& active_face(Context& c) { return c.stencil.faces[c.stencil.active_face]; }

void active_stencil_face(Context& c, GLenum face) {
  c.stencil.active_face = index_from(face, GL_FRONT, 2);
}

void stencil_func(Context& c, GLenum func, GLint ref, GLuint mask) {
  c.set(active_face(c).func, from_gl<CompareFunc>(func));
  c.set(active_face(c).ref, ref);
  c.set(active_face(c).mask, mask);
}

void stencil_op(Context& c, GLenum fails, GLenum zfail, GLenum zpass) {
  const std::array ops{from_gl<StencilOp>(fails), from_gl<StencilOp>(zfail),
                       from_gl<StencilOp>(zpass)};
  c.set(active_face(c).fail, ops[0]);
  c.set(active_face(c).zfail, ops[1]);
  c.set(active_face(c).zpass, ops[2]);
}

void stencil_mask(Context& c, GLuint mask) { c.set(active_face(c).write_mask, mask); }
void depth_func(Context& c, GLenum func) { c.set(c.depth.test.func, from_gl<CompareFunc>(func)); }
void depth_mask(Context& c, GLboolean writes) { c.set(c.depth.test.write, writes != 0); }

void blend_func_separate(Context& c, GLenum src, GLenum dst, GLenum src_alpha, GLenum dst_alpha) {
  require(dst != GL_SRC_ALPHA_SATURATE && dst_alpha != GL_SRC_ALPHA_SATURATE, GL_INVALID_ENUM);
  Blend blend = c.color.blend;
  blend.src = from_gl<BlendFactor>(src);
  blend.dst = from_gl<BlendFactor>(dst);
  blend.src_alpha = from_gl<BlendFactor>(src_alpha);
  blend.dst_alpha = from_gl<BlendFactor>(dst_alpha);
  c.set(c.color.blend, blend);
}

void blend_equation_separate(Context& c, GLenum rgb, GLenum alpha) {
  Blend blend = c.color.blend;
  blend.equation = from_gl<BlendEquation>(rgb);
  blend.alpha_equation = from_gl<BlendEquation>(alpha);
  c.set(c.color.blend, blend);
}

void blend_func(Context& c, GLenum src, GLenum dst) { blend_func_separate(c, src, dst, src, dst); }
void blend_equation(Context& c, GLenum mode) { blend_equation_separate(c, mode, mode); }

void blend_color(Context& c, GLfloat r, GLfloat g, GLfloat b, GLfloat a) {
  c.set(c.color.blend.color, saturate(vec4(r, g, b, a)));
}

void logic_op(Context& c, GLenum op) { c.set(c.color.logic_op, from_gl<LogicOp>(op)); }

void color_mask(Context& c, GLboolean r, GLboolean g, GLboolean b, GLboolean a) {
  c.set(c.color.mask, {r != 0, g != 0, b != 0, a != 0});
}

void index_mask(Context& c, GLuint mask) { c.color.index_mask = mask; }

}  // namespace

StateTables fragment_op_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_SCISSOR_BOX, Values::of(c.scissor.box.origin, c.scissor.box.size)),
      GL_VARIABLE(GL_ALPHA_TEST_FUNC, c.color.alpha_test.func),
      GL_VARIABLE(GL_ALPHA_TEST_REF, Values::fractions(c.color.alpha_test.ref)),
      GL_VARIABLE(GL_ACTIVE_STENCIL_FACE_EXT, GL_FRONT + c.stencil.active_face),
      GL_VARIABLE(GL_STENCIL_FUNC, active_face(c).func),
      GL_VARIABLE(GL_STENCIL_REF, std::clamp(active_face(c).ref, 0, 0xFF)),
      GL_VARIABLE(GL_STENCIL_VALUE_MASK, static_cast<GLint>(active_face(c).mask)),
      GL_VARIABLE(GL_STENCIL_WRITEMASK, static_cast<GLint>(active_face(c).write_mask)),
      GL_VARIABLE(GL_STENCIL_FAIL, active_face(c).fail),
      GL_VARIABLE(GL_STENCIL_PASS_DEPTH_FAIL, active_face(c).zfail),
      GL_VARIABLE(GL_STENCIL_PASS_DEPTH_PASS, active_face(c).zpass),
      GL_VARIABLE(GL_DEPTH_FUNC, c.depth.test.func),
      GL_VARIABLE(GL_DEPTH_WRITEMASK, c.depth.test.write),
      GL_VARIABLE(GL_BLEND_SRC, c.color.blend.src),
      GL_VARIABLE(GL_BLEND_DST, c.color.blend.dst),
      GL_VARIABLE(GL_BLEND_SRC_RGB, c.color.blend.src),
      GL_VARIABLE(GL_BLEND_DST_RGB, c.color.blend.dst),
      GL_VARIABLE(GL_BLEND_SRC_ALPHA, c.color.blend.src_alpha),
      GL_VARIABLE(GL_BLEND_DST_ALPHA, c.color.blend.dst_alpha),
      GL_VARIABLE(GL_BLEND_EQUATION, c.color.blend.equation),
      GL_VARIABLE(GL_BLEND_EQUATION_ALPHA, c.color.blend.alpha_equation.value()),
      GL_VARIABLE(GL_BLEND_COLOR, Values::fractions(c.color.blend.color)),
      GL_VARIABLE(GL_LOGIC_OP_MODE, c.color.logic_op),
      GL_VARIABLE(GL_COLOR_WRITEMASK, c.color.mask),
      GL_VARIABLE(GL_INDEX_WRITEMASK, static_cast<GLint>(c.color.index_mask)),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_SCISSOR_TEST, c.scissor.enabled),
      GL_CAPABILITY(GL_ALPHA_TEST, c.color.tests_alpha),
      GL_CAPABILITY(GL_STENCIL_TEST, c.stencil.enabled),
      GL_CAPABILITY(GL_STENCIL_TEST_TWO_SIDE_EXT, c.stencil.two_side),
      GL_CAPABILITY(GL_DEPTH_TEST, c.depth.enabled),
      GL_CAPABILITY(GL_BLEND, c.color.blends),
      GL_CAPABILITY(GL_DITHER, c.color.dither),
      GL_CAPABILITY(GL_COLOR_LOGIC_OP, c.color.has_logic_op),
      GL_CAPABILITY(GL_INDEX_LOGIC_OP, c.color.has_index_logic_op),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_SCISSOR_BIT, save_member<&Context::scissor>},
      AttributeGroup{GL_STENCIL_BUFFER_BIT, save_member<&Context::stencil>},
      AttributeGroup{GL_DEPTH_BUFFER_BIT, save_member<&Context::depth>},
      AttributeGroup{GL_COLOR_BUFFER_BIT, save_member<&Context::color>},
  };
  return {variables, capabilities, groups};
}

GL_LISTED(glScissor, set_scissor)
GL_LISTED(glAlphaFunc, alpha_func)
GL_LISTED(glActiveStencilFaceEXT, active_stencil_face)
GL_LISTED(glStencilFunc, stencil_func)
GL_LISTED(glStencilOp, stencil_op)
GL_LISTED(glStencilMask, stencil_mask)
GL_LISTED(glDepthFunc, depth_func)
GL_LISTED(glDepthMask, depth_mask)
GL_LISTED(glBlendFunc, blend_func)
GL_LISTED(glBlendFuncSeparate, blend_func_separate)
GL_LISTED(glBlendEquation, blend_equation)
GL_LISTED(glBlendEquationSeparate, blend_equation_separate)
GL_LISTED(glBlendColor, blend_color)
GL_LISTED(glLogicOp, logic_op)
GL_LISTED(glColorMask, color_mask)
GL_LISTED(glIndexMask, index_mask)

}  // namespace rc::gl
