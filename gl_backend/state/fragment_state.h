// Fog and the per-fragment operations.
#pragma once

#include "frame/frame.h"
#include "gl_backend/api.h"
#include "gl_backend/state/cached.h"

namespace rc::gl {

class FragmentState {
 public:
  explicit FragmentState(const Api& api) : gl(api) {}

  void clear(const Clear& clear);
  void set_scissor(const std::optional<Rect>& scissor);
  void apply(const FragmentOps& ops);
  void apply(const std::optional<Fog>& fog);

 private:
  const Api& gl;
  Cached<std::optional<Fog>> fog_;
  Cached<std::optional<Rect>> scissor_;
  Cached<MultisampleOps> multisample_;
  Cached<std::optional<AlphaTest>> alpha_test_;
  Cached<std::optional<StencilTest>> stencil_;
  Cached<std::optional<StencilTest>> back_stencil_;
  Cached<DepthTest> depth_;
  Cached<std::optional<Blend>> blend_;
  Cached<std::optional<LogicOp>> logic_op_;
  Cached<std::array<bool, 4>> color_mask_;
};

}  // namespace rc::gl
