// Matrices, the viewport and clip planes (sections 2.11 and 2.12).
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "gl_driver/api/entry.h"
#include "gl_driver/state/tables.h"

namespace rc::gl {
namespace {

MatrixStack& stack_to_change(Context& c) {
  if (c.transform.matrix_mode == GL_TEXTURE) {
    c.changed(stale::textures);
    return c.matrices.texture[c.textures.active_coordinate_set()];
  }
  c.changed(stale::placement);
  return c.transform.matrix_mode == GL_MODELVIEW ? c.matrices.modelview : c.matrices.projection;
}

void matrix_mode(Context& c, GLenum mode) {
  c.transform.matrix_mode = one_of(mode, {GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE});
}

void push_matrix(Context& c) {
  auto& matrices = stack_to_change(c).matrices;
  require(matrices.size() < MatrixStack::capacity, GL_STACK_OVERFLOW);
  matrices.push_back(matrices.back());
}

void pop_matrix(Context& c) {
  auto& matrices = stack_to_change(c).matrices;
  require(matrices.size() > 1, GL_STACK_UNDERFLOW);
  matrices.pop_back();
}

void load_matrix(Context& c, const mat4& matrix) { stack_to_change(c).top() = matrix; }
void load_identity(Context& c) { load_matrix(c, mat4(1)); }
void multiply_matrix(Context& c, const mat4& matrix) { stack_to_change(c).top() *= matrix; }

void translate(Context& c, double x, double y, double z) {
  mat4& matrix = stack_to_change(c).top();
  matrix[3] = matrix * vec4(x, y, z, 1);
}

void scale(Context& c, double x, double y, double z) {
  mat4& matrix = stack_to_change(c).top();
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= vec3(x, y, z)[axis];
}

void rotate(Context& c, double degrees, double x, double y, double z) {
  const dvec3 axis = glm::normalize(dvec3(x, y, z));
  if (is_finite(axis) && is_finite(degrees)) multiply_matrix(c, rotation(degrees, axis));
}

void frustum(Context& c, double l, double r, double b, double t, double n, double f) {
  require(n > 0 && f > 0 && l != r && b != t && n != f, GL_INVALID_VALUE);
  multiply_matrix(c, dmat4({2 * n / (r - l), 0, 0, 0}, {0, 2 * n / (t - b), 0, 0},
                           {(r + l) / (r - l), (t + b) / (t - b), (f + n) / (n - f), -1},
                           {0, 0, 2 * f * n / (n - f), 0}));
}

void ortho(Context& c, double l, double r, double b, double t, double n, double f) {
  require(l != r && b != t && n != f, GL_INVALID_VALUE);
  multiply_matrix(c, dmat4({2 / (r - l), 0, 0, 0}, {0, 2 / (t - b), 0, 0}, {0, 0, 2 / (n - f), 0},
                           {(r + l) / (l - r), (t + b) / (b - t), (f + n) / (n - f), 1}));
}

template <auto command, bool is_transposed = false>
constexpr auto with_matrix = [](Context& c, const auto* numbers) {
  if (numbers == nullptr) return;
  const mat4 matrix = glm::make_mat4(numbers);
  listed<command>(c, is_transposed ? glm::transpose(matrix) : matrix);
};

void set_viewport(Context& c, GLint x, GLint y, GLsizei width, GLsizei height) {
  require(width >= 0 && height >= 0, GL_INVALID_VALUE);
  const Rect area{{x, y}, glm::min(ivec2(width, height), limits::image_side)};
  c.set(c.viewport.area, area, stale::placement);
}

void set_depth_range(Context& c, double near, double far) {
  c.set(c.viewport.near, saturate(near), stale::placement);
  c.set(c.viewport.far, saturate(far), stale::placement);
}

void clip_control(Context& c, GLenum origin, GLenum depth) {
  one_of(origin, {GL_LOWER_LEFT, GL_UPPER_LEFT});
  one_of(depth, {GL_NEGATIVE_ONE_TO_ONE, GL_ZERO_TO_ONE});
  c.set(c.transform.clip_origin, origin, stale::placement | stale::state);
  c.set(c.transform.clip_depth_mode, depth, stale::placement);
}

dvec4& clip_plane_named(Context& c, GLenum name) {
  return c.transform.clip_planes[index_from(name, GL_CLIP_PLANE0, limits::clip_distances)];
}

void set_clip_plane(Context& c, GLenum name, const dvec4& plane) {
  c.set(clip_plane_named(c, name), plane * glm::inverse(dmat4(c.matrices.modelview.top())));
}

const MatrixStack& texture_stack(const Context& c) {
  return c.matrices.texture[c.textures.active_coordinate_set()];
}

}  // namespace

#define GL_MATRIX_VARIABLES(NAME, stack)                                        \
  GL_VARIABLE(GL_##NAME##_MATRIX, (stack).top()),                               \
      GL_VARIABLE(GL_TRANSPOSE_##NAME##_MATRIX, glm::transpose((stack).top())), \
      GL_VARIABLE(GL_##NAME##_STACK_DEPTH, (stack).matrices.size()),            \
      GL_VARIABLE(GL_MAX_##NAME##_STACK_DEPTH, MatrixStack::capacity)

StateTables transform_tables() {
  static constexpr std::array variables{
      GL_MATRIX_VARIABLES(MODELVIEW, c.matrices.modelview),
      GL_MATRIX_VARIABLES(PROJECTION, c.matrices.projection),
      GL_MATRIX_VARIABLES(TEXTURE, texture_stack(c)),
      GL_VARIABLE(GL_MATRIX_MODE, c.transform.matrix_mode),
      GL_VARIABLE(GL_VIEWPORT, Values::of(c.viewport.area.origin, c.viewport.area.size)),
      GL_VARIABLE(GL_MAX_VIEWPORT_DIMS, ivec2(limits::image_side)),
      GL_VARIABLE(GL_DEPTH_RANGE, Values::fractions(Values::of(c.viewport.near, c.viewport.far))),
      GL_VARIABLE(GL_MAX_CLIP_PLANES, limits::clip_distances).in(apis::all),  // as in Mesa
      GL_VARIABLE(GL_CLIP_ORIGIN, c.transform.clip_origin),
      GL_VARIABLE(GL_CLIP_DEPTH_MODE, c.transform.clip_depth_mode),
  };
  static constexpr std::array capabilities{
      GL_CAPABILITY(GL_NORMALIZE, c.transform.normalize),
      GL_CAPABILITY(GL_RESCALE_NORMAL, c.transform.rescale_normal),
      GL_CAPABILITY(GL_CLIP_PLANE0, c.transform.clips[0]),
      GL_CAPABILITY(GL_CLIP_PLANE1, c.transform.clips[1]),
      GL_CAPABILITY(GL_CLIP_PLANE2, c.transform.clips[2]),
      GL_CAPABILITY(GL_CLIP_PLANE3, c.transform.clips[3]),
      GL_CAPABILITY(GL_CLIP_PLANE4, c.transform.clips[4]),
      GL_CAPABILITY(GL_CLIP_PLANE5, c.transform.clips[5]),
      GL_CAPABILITY(GL_CLIP_DISTANCE6, c.transform.clips[6]),
      GL_CAPABILITY(GL_CLIP_DISTANCE7, c.transform.clips[7]),
      GL_CAPABILITY(GL_DEPTH_CLAMP, c.transform.clamps_depth),
      GL_CAPABILITY(GL_RASTERIZER_DISCARD, c.transform.discards),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_TRANSFORM_BIT, save_member<&Context::transform>},
      AttributeGroup{GL_VIEWPORT_BIT, save_member<&Context::viewport>},
  };
  static constexpr std::array extensions{
      Extensions{
          apis::compatibility,
          "GL_ARB_transpose_matrix GL_ARB_window_pos GL_EXT_rescale_normal GL_NV_depth_clamp"},
      Extensions{apis::desktop, "GL_ARB_clip_control GL_ARB_depth_clamp"},
  };
  return {.variables = variables,
          .capabilities = capabilities,
          .groups = groups,
          .extensions = extensions};
}

GL_LISTED(glMatrixMode, matrix_mode)
GL_LISTED(glPushMatrix, push_matrix)
GL_LISTED(glPopMatrix, pop_matrix)
GL_LISTED(glLoadIdentity, load_identity)
GL_ENTRY(glLoadMatrixf, with_matrix<load_matrix>)
GL_ENTRY(glLoadMatrixd, with_matrix<load_matrix>)
GL_ENTRY(glMultMatrixf, with_matrix<multiply_matrix>)
GL_ENTRY(glMultMatrixd, with_matrix<multiply_matrix>)
GL_ENTRY(glLoadTransposeMatrixf, with_matrix<load_matrix, true>)
GL_ENTRY(glLoadTransposeMatrixd, with_matrix<load_matrix, true>)
GL_ENTRY(glMultTransposeMatrixf, with_matrix<multiply_matrix, true>)
GL_ENTRY(glMultTransposeMatrixd, with_matrix<multiply_matrix, true>)
GL_LISTED(glTranslatef, translate)
GL_LISTED(glTranslated, translate)
GL_LISTED(glScalef, scale)
GL_LISTED(glScaled, scale)
GL_LISTED(glRotatef, rotate)
GL_LISTED(glRotated, rotate)
GL_LISTED(glFrustum, frustum)
GL_LISTED(glOrtho, ortho)
GL_LISTED(glViewport, set_viewport)
GL_LISTED(glDepthRange, set_depth_range)
GL_LISTED(glDepthRangef, set_depth_range)
GL_LISTED(glClipControl, clip_control)
GL_ENTRY(glClipPlane, [](Context& c, GLenum name, const GLdouble* plane) {
  listed<set_clip_plane>(c, name, glm::make_vec4(plane));
})
GL_UNLISTED(glGetClipPlane, [](Context& c, GLenum name, GLdouble* out) {
  Values(clip_plane_named(c, name)).store(out);
})

}  // namespace rc::gl
