// From object space to the window: matrices, clip planes, viewport and depth range.
#pragma once

#include <vector>

#include "frame/frame.h"
#include "gl_backend/api.h"
#include "gl_backend/state/cached.h"

namespace rc::gl {

class TransformState {
 public:
  explicit TransformState(const Api& api) : gl(api) {}

  // GL takes lights and planes through the modelview matrix, and a Frame's are in eye space
  // already. Call this before giving one, and apply() last.
  void enter_eye_space() { load_modelview(mat4(1)); }

  void load_matrix(GLenum mode, const mat4& matrix);
  void apply(const Draw& draw, ivec2 pass_size);

 private:
  void load_modelview(const mat4& matrix);
  void set_clipping(const std::vector<vec4>& planes, unsigned distances);

  const Api& gl;
  Cached<GLenum> matrix_mode_;
  Cached<mat4> modelview_;
  Cached<mat4> projection_;
  Cached<std::vector<vec4>> clip_planes_;
  Cached<unsigned> clip_distances_;
  Cached<NormalScaling> normals_;
  Cached<Rect> viewport_;
  Cached<DepthRange> depth_range_;
};

}  // namespace rc::gl
