// The per-fragment operations and the write masks (sections 4.1 and 4.2.2).
#include <algorithm>
#include <array>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/framebuffers/clamping.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {

namespace {

void set_scissor(Context& c, GLint x, GLint y, GLsizei width, GLsizei height) {
  require(width >= 0 && height >= 0, GL_INVALID_VALUE);
  c.set(c.scissor.box, {{x, y}, {width, height}}, stale::placement);
}

void alpha_func(Context& c, GLenum func, GLfloat ref) {
  c.set(c.color.alpha_test, {from_gl<CompareFunc>(func), ref});
}

void sample_mask(Context& c, GLuint word, GLbitfield mask) {
  require(word == 0, GL_INVALID_VALUE, "the sample mask has one word");
  c.set(c.multisample.mask, mask);
}

StencilFace& active_face(Context& c) { return c.stencil.faces[c.stencil.active_face]; }
StencilFace& back_face(Context& c) { return c.stencil.faces[StencilState::back]; }

void active_stencil_face(Context& c, GLenum face) {
  const bool is_front = one_of(face, {GL_FRONT, GL_BACK}) == GL_FRONT;
  c.stencil.active_face = is_front ? StencilState::front : StencilState::two_sided_back;
}

// A set of StencilState's faces.
using StencilFaces = std::array<bool, 3>;

template <auto field, class Value>
void set_in(Context& c, const StencilFaces& faces, Value value) {
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (faces[i]) c.set(c.stencil.faces[i].*field, value);
  }
}

void stencil_func(Context& c, const StencilFaces& faces, GLenum func, GLint ref, GLuint mask) {
  set_in<&StencilFace::func>(c, faces, from_gl<CompareFunc>(func));
  set_in<&StencilFace::ref>(c, faces, ref);
  set_in<&StencilFace::mask>(c, faces, mask);
}

void stencil_op(Context& c, const StencilFaces& faces, GLenum fails, GLenum zfail, GLenum zpass) {
  const std::array ops{from_gl<StencilOp>(fails), from_gl<StencilOp>(zfail),
                       from_gl<StencilOp>(zpass)};
  set_in<&StencilFace::fail>(c, faces, ops[0]);
  set_in<&StencilFace::zfail>(c, faces, ops[1]);
  set_in<&StencilFace::zpass>(c, faces, ops[2]);
}

void stencil_mask(Context& c, const StencilFaces& faces, GLuint mask) {
  set_in<&StencilFace::write_mask>(c, faces, mask);
}

template <auto command, class... Arguments>
void for_active_faces(Context& c, Arguments... arguments) {
  const bool is_front = c.stencil.active_face == StencilState::front;
  command(c, {is_front, is_front, !is_front}, arguments...);
}

template <auto command, class... Arguments>
void for_named_faces(Context& c, GLenum face, Arguments... arguments) {
  const auto [front, back] = faces_named(face);
  command(c, {front, back, false}, arguments...);
}

void depth_func(Context& c, GLenum func) { c.set(c.depth.test.func, from_gl<CompareFunc>(func)); }
void depth_mask(Context& c, GLboolean writes) { c.set(c.depth.test.write, writes != 0); }

// The factors of the second source, beside those of the first.
constexpr std::array<std::pair<GLenum, GLenum>, 4> second_source_factors{
    {{GL_SRC1_COLOR, GL_SRC_COLOR},
     {GL_ONE_MINUS_SRC1_COLOR, GL_ONE_MINUS_SRC_COLOR},
     {GL_SRC1_ALPHA, GL_SRC_ALPHA},
     {GL_ONE_MINUS_SRC1_ALPHA, GL_ONE_MINUS_SRC_ALPHA}}};

constexpr std::array blend_factors{&Blend::src, &Blend::dst, &Blend::src_alpha, &Blend::dst_alpha};

GLenum blend_factor_name(const Context& c, int which) {
  const GLenum name = to_gl(c.color.blend.*blend_factors[which]);
  for (const auto& [second, first] : second_source_factors) {
    if (name == first && c.color.blend.reads_second_source[which]) return second;
  }
  return name;
}

void blend_func_separate(Context& c, GLenum src, GLenum dst, GLenum src_alpha, GLenum dst_alpha) {
  require(!c.api.is_in(apis::es2) ||
              (dst != GL_SRC_ALPHA_SATURATE && dst_alpha != GL_SRC_ALPHA_SATURATE),
          GL_INVALID_ENUM, "in ES 2.0, that is a source factor only");
  const std::array names{src, dst, src_alpha, dst_alpha};
  Blend blend = c.color.blend;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto* row =
        std::ranges::find(second_source_factors, names[i], &std::pair<GLenum, GLenum>::first);
    blend.reads_second_source[i] = row != second_source_factors.end() && !c.api.is_es();
    blend.*blend_factors[i] =
        from_gl<BlendFactor>(blend.reads_second_source[i] ? row->second : names[i]);
  }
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
  const vec4 color(r, g, b, a);
  c.set(c.color.blend.color, c.api.is_in(apis::es2) ? saturate(color) : color);
}

void logic_op(Context& c, GLenum op) { c.set(c.color.logic_op, from_gl<LogicOp>(op)); }

void color_mask_at(Context& c, GLuint draw_buffer, GLboolean r, GLboolean g, GLboolean b,
                   GLboolean a) {
  require(draw_buffer < limits::draw_buffers, GL_INVALID_VALUE, "there is no such draw buffer");
  c.set(c.color.masks[draw_buffer], {r != 0, g != 0, b != 0, a != 0});
}

void color_mask(Context& c, GLboolean r, GLboolean g, GLboolean b, GLboolean a) {
  for (ColorMask& mask : c.color.masks) c.set(mask, {r != 0, g != 0, b != 0, a != 0});
}

void index_mask(Context& c, GLuint mask) { c.color.index_mask = mask; }

}  // namespace

StateTables fragment_op_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_SCISSOR_BOX, Values::of(c.scissor.box.origin, c.scissor.box.size)),
      GL_VARIABLE(GL_ALPHA_TEST_FUNC, c.color.alpha_test.func),
      GL_VARIABLE(GL_ALPHA_TEST_REF,
                  Values::fractions(as_queried(c, vec4(c.color.alpha_test.ref)).x)),
      GL_VARIABLE(GL_ACTIVE_STENCIL_FACE_EXT,
                  c.stencil.active_face == StencilState::front ? GL_FRONT : GL_BACK),
      GL_VARIABLE(GL_STENCIL_FUNC, active_face(c).func),
      GL_VARIABLE(GL_STENCIL_REF, std::clamp(active_face(c).ref, 0, 0xFF)),
      GL_VARIABLE(GL_STENCIL_VALUE_MASK, static_cast<GLint>(active_face(c).mask)),
      GL_VARIABLE(GL_STENCIL_WRITEMASK, static_cast<GLint>(active_face(c).write_mask)),
      GL_VARIABLE(GL_STENCIL_FAIL, active_face(c).fail),
      GL_VARIABLE(GL_STENCIL_PASS_DEPTH_FAIL, active_face(c).zfail),
      GL_VARIABLE(GL_STENCIL_PASS_DEPTH_PASS, active_face(c).zpass),
      GL_VARIABLE(GL_STENCIL_BACK_FUNC, back_face(c).func),
      GL_VARIABLE(GL_STENCIL_BACK_REF, std::clamp(back_face(c).ref, 0, 0xFF)),
      GL_VARIABLE(GL_STENCIL_BACK_VALUE_MASK, static_cast<GLint>(back_face(c).mask)),
      GL_VARIABLE(GL_STENCIL_BACK_WRITEMASK, static_cast<GLint>(back_face(c).write_mask)),
      GL_VARIABLE(GL_STENCIL_BACK_FAIL, back_face(c).fail),
      GL_VARIABLE(GL_STENCIL_BACK_PASS_DEPTH_FAIL, back_face(c).zfail),
      GL_VARIABLE(GL_STENCIL_BACK_PASS_DEPTH_PASS, back_face(c).zpass),
      GL_VARIABLE(GL_DEPTH_FUNC, c.depth.test.func),
      GL_VARIABLE(GL_DEPTH_WRITEMASK, c.depth.test.write),
      GL_VARIABLE(GL_BLEND_SRC, blend_factor_name(c, 0)),
      GL_VARIABLE(GL_BLEND_DST, blend_factor_name(c, 1)),
      GL_VARIABLE(GL_BLEND_SRC_RGB, blend_factor_name(c, 0)),
      GL_VARIABLE(GL_BLEND_DST_RGB, blend_factor_name(c, 1)),
      GL_VARIABLE(GL_BLEND_SRC_ALPHA, blend_factor_name(c, 2)),
      GL_VARIABLE(GL_BLEND_DST_ALPHA, blend_factor_name(c, 3)),
      GL_VARIABLE(GL_BLEND_EQUATION, c.color.blend.equation),
      GL_VARIABLE(GL_BLEND_EQUATION_ALPHA, c.color.blend.alpha_equation.value()),
      GL_VARIABLE(GL_BLEND_COLOR, Values::fractions(as_queried(c, c.color.blend.color))),
      GL_VARIABLE(GL_LOGIC_OP_MODE, c.color.logic_op),
      GL_VARIABLE(GL_COLOR_WRITEMASK, c.color.masks[0]),
      GL_VARIABLE(GL_INDEX_WRITEMASK, static_cast<GLint>(c.color.index_mask)),
      GL_VARIABLE(GL_MAX_DUAL_SOURCE_DRAW_BUFFERS, 1),
      GL_VARIABLE(GL_MAX_SAMPLE_MASK_WORDS, 1),
  };
  static constexpr std::array indexed_variables{
      GL_INDEXED_VARIABLE(GL_COLOR_WRITEMASK, limits::draw_buffers, c.color.masks[index]),
      GL_INDEXED_VARIABLE(GL_SAMPLE_MASK_VALUE, 1, static_cast<GLint>(c.multisample.mask)),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_SCISSOR_TEST, c.scissor.enabled),
      GL_CAPABILITY(GL_ALPHA_TEST, c.color.tests_alpha),
      GL_CAPABILITY(GL_STENCIL_TEST, c.stencil.enabled),
      GL_CAPABILITY(GL_STENCIL_TEST_TWO_SIDE_EXT, c.stencil.two_side),
      GL_CAPABILITY(GL_DEPTH_TEST, c.depth.enabled),
      GL_INDEXED_CAPABILITY(GL_BLEND, limits::draw_buffers, c.color.blends[index]),
      GL_CAPABILITY(GL_SAMPLE_MASK, c.multisample.has_mask),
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
  static constexpr std::array extensions{
      Extensions{apis::compatibility,
                 "GL_EXT_blend_color GL_EXT_blend_func_separate GL_EXT_blend_subtract "
                 "GL_EXT_stencil_two_side GL_EXT_stencil_wrap GL_NV_blend_square"},
      Extensions{apis::desktop,
                 "GL_ARB_blend_func_extended GL_EXT_blend_equation_separate GL_EXT_draw_buffers2"},
      Extensions{apis::compatibility | apis::es, "GL_EXT_blend_minmax"},
  };
  return {.variables = variables,
          .capabilities = capabilities,
          .groups = groups,
          .indexed_variables = indexed_variables,
          .extensions = extensions};
}

GL_LISTED(glScissor, set_scissor)
GL_LISTED(glAlphaFunc, alpha_func)
GL_LISTED(glActiveStencilFaceEXT, active_stencil_face)
GL_LISTED(glSampleMaski, sample_mask)
GL_LISTED(glStencilFunc, for_active_faces<stencil_func, GLenum, GLint, GLuint>)
GL_LISTED(glStencilFuncSeparate, for_named_faces<stencil_func, GLenum, GLint, GLuint>)
GL_LISTED(glStencilOp, for_active_faces<stencil_op, GLenum, GLenum, GLenum>)
GL_LISTED(glStencilOpSeparate, for_named_faces<stencil_op, GLenum, GLenum, GLenum>)
GL_LISTED(glStencilMask, for_active_faces<stencil_mask, GLuint>)
GL_LISTED(glStencilMaskSeparate, for_named_faces<stencil_mask, GLuint>)
GL_LISTED(glDepthFunc, depth_func)
GL_LISTED(glDepthMask, depth_mask)
GL_LISTED(glBlendFunc, blend_func)
GL_LISTED(glBlendFuncSeparate, blend_func_separate)
GL_LISTED(glBlendEquation, blend_equation)
GL_LISTED(glBlendEquationSeparate, blend_equation_separate)
GL_LISTED(glBlendColor, blend_color)
GL_LISTED(glLogicOp, logic_op)
GL_LISTED(glColorMask, color_mask)
GL_LISTED(glColorMaski, color_mask_at)
GL_LISTED(glIndexMask, index_mask)

}  // namespace rc::gl
