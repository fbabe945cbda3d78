#include "gl_backend/state/transform_state.h"

#include <algorithm>

#include "base/limits.h"

namespace rc::gl {

void TransformState::load_matrix(GLenum mode, const mat4& matrix) {
  if (matrix_mode_.change(mode)) gl.MatrixMode(mode);
  gl.LoadMatrixf(&matrix[0][0]);
}

void TransformState::apply(const Draw& draw, ivec2 pass_size) {
  if (projection_.change(draw.projection)) load_matrix(GL_PROJECTION, draw.projection);
  const unsigned distances = draw.state->shaders.clip_distances;
  if (clip_distances_.change(distances)) clip_planes_.forget();
  if (clip_planes_.change(draw.state->clip_planes))
    set_clipping(draw.state->clip_planes, distances);
  load_modelview(draw.modelview);
  if (normals_.change(draw.state->normals)) {
    gl.set_enabled(GL_NORMALIZE, draw.state->normals == NormalScaling::normalize);
    gl.set_enabled(GL_RESCALE_NORMAL, draw.state->normals == NormalScaling::rescale);
  }
  const Rect viewport = draw.viewport.value_or(Rect{.size = pass_size});
  if (viewport_.change(viewport)) {
    gl.Viewport(viewport.origin.x, viewport.origin.y, viewport.size.x, viewport.size.y);
  }
  if (const DepthRange& range = draw.depth_range; depth_range_.change(range)) {
    gl.DepthRange(range.near, range.far);
    if (gl.can_set(Feature::clip_control, range.clips_at_zero)) {
      gl.ClipControl(GL_LOWER_LEFT, range.clips_at_zero ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    }
  }
}

void TransformState::load_modelview(const mat4& matrix) {
  if (modelview_.change(matrix)) load_matrix(GL_MODELVIEW, matrix);
}

void TransformState::set_clipping(const std::vector<vec4>& planes, unsigned distances) {
  const int count = std::min(gl.integer(GL_MAX_CLIP_PLANES), limits::clip_distances);
  for (int i = 0; i < count; ++i) {
    const bool used = i < std::ssize(planes);
    if (used) {
      const dvec4 plane = planes[i];
      enter_eye_space();
      gl.ClipPlane(GL_CLIP_PLANE0 + i, &plane[0]);
    }
    gl.set_enabled(GL_CLIP_PLANE0 + i, used || (distances >> i & 1) != 0);
  }
}

}  // namespace rc::gl
