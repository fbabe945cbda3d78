// Fog and the per-fragment operations.
#pragma once

#include "frame/frame.h"
#include "gl_backend/api.h"
#include "gl_backend/shadow.h"

namespace rc::gl {

class FragmentState {
 public:
  explicit FragmentState(const Api& api) : gl(api) {}

  void clear(Rgba8 color);
  void apply(const FragmentOps& ops);
  void apply(const std::optional<Fog>& fog);

 private:
  const Api& gl;
  Shadow<std::optional<Fog>> fog_;
  Shadow<std::optional<AlphaTest>> alpha_test_;
  Shadow<std::optional<StencilTest>> stencil_;
  Shadow<DepthTest> depth_;
  Shadow<std::optional<Blend>> blend_;
  Shadow<std::array<bool, 4>> color_mask_;
};

}  // namespace rc::gl
