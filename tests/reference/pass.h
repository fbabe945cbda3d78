// One render pass, worked out a pixel at a time.
#pragma once

#include <vector>

#include "tests/reference/fragment_ops.h"
#include "tests/reference/shading.h"

namespace rc::reference {

class Pass {
 public:
  // Throws std::invalid_argument for what the reference lacks.
  Pass(const RenderPass& pass, const Context& context);

  // For each sample of a pixel, which counts from the bottom left.
  std::vector<Outcomes> samples_at(ivec2 pixel) const;

  // In levels, once its samples are resolved.
  Color color_at(ivec2 pixel) const;

 private:
  std::vector<Incoming> fragment_of(const Primitive& primitive, ivec2 pixel) const;
  std::size_t number_of(const Draw& draw) const { return &draw - pass_.draws.data(); }
  std::size_t cell_of(ivec2 pixel) const;

  const RenderPass& pass_;
  const Context& context_;
  std::vector<std::vector<Vertex>> vertices_;        // of each draw
  std::vector<std::vector<Primitive>> primitives_;   // likewise
  std::vector<int> geometries_;                      // likewise; equal where depths are invariant
  std::vector<std::vector<const Primitive*>> near_;  // for each cell of a coarse grid, in order
};

}  // namespace rc::reference
