// Matrices, clip planes, and how triangles are rasterized.
#pragma once

#include <vector>

#include "frame/frame.h"
#include "gl_backend/api.h"
#include "gl_backend/shadow.h"

namespace rc::gl {

class TransformState {
 public:
  explicit TransformState(const Api& api) : gl(api) {}

  // GL takes lights and planes through the modelview matrix, and a Frame's are in eye space
  // already. Call this before giving one, and apply() last.
  void enter_eye_space() { load_modelview(mat4(1)); }

  void load_matrix(GLenum mode, const mat4& matrix);
  void apply(const Draw& draw);

 private:
  void load_modelview(const mat4& matrix);
  void set_clip_planes(const std::vector<vec4>& planes);

  const Api& gl;
  Shadow<GLenum> matrix_mode_;
  Shadow<mat4> modelview_;
  Shadow<mat4> projection_;
  Shadow<std::vector<vec4>> clip_planes_;
  Shadow<Cull> cull_;
  Shadow<FrontFace> front_face_;
  Shadow<PolygonOffset> polygon_offset_;
};

}  // namespace rc::gl
