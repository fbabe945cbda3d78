#include "gl_backend/transform_state.h"

#include "base/limits.h"
#include "gl_backend/enums.h"

namespace rc::gl {

void TransformState::load_matrix(GLenum mode, const mat4& matrix) {
  if (matrix_mode_.change(mode)) gl.MatrixMode(mode);
  gl.LoadMatrixf(&matrix[0][0]);
}

void TransformState::apply(const Draw& draw) {
  if (projection_.change(draw.projection)) load_matrix(GL_PROJECTION, draw.projection);
  if (clip_planes_.change(draw.clip_planes)) set_clip_planes(draw.clip_planes);
  load_modelview(draw.modelview);
  if (cull_.change(draw.cull)) {
    gl.set_enabled(GL_CULL_FACE, draw.cull != Cull::none);
    gl.CullFace(draw.cull == Cull::front ? GL_FRONT : GL_BACK);
  }
  if (front_face_.change(draw.front_face)) gl.FrontFace(to_gl(draw.front_face));
  if (polygon_offset_.change(draw.polygon_offset)) {
    gl.set_enabled(GL_POLYGON_OFFSET_FILL, draw.polygon_offset != PolygonOffset{});
    gl.PolygonOffset(draw.polygon_offset.factor, draw.polygon_offset.units);
  }
}

void TransformState::load_modelview(const mat4& matrix) {
  if (modelview_.change(matrix)) load_matrix(GL_MODELVIEW, matrix);
}

void TransformState::set_clip_planes(const std::vector<vec4>& planes) {
  for (int i = 0; i < limits::clip_planes; ++i) {
    const bool used = i < std::ssize(planes);
    if (used) {
      const dvec4 plane = planes[i];
      enter_eye_space();
      gl.ClipPlane(GL_CLIP_PLANE0 + i, &plane[0]);
    }
    gl.set_enabled(GL_CLIP_PLANE0 + i, used);
  }
}

}  // namespace rc::gl
