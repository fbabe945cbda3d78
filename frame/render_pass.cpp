#include "frame/render_pass.h"

#include <algorithm>
#include <span>

namespace rc {

bool tests_gbuffer_apart(const RenderPass& pass) {
  const auto is_for_edges = [](const Draw& draw) { return draw.is_edges || draw.gbuffer_offset; };
  return pass.gbuffer && (pass.samples > 1 || std::ranges::any_of(pass.draws, is_for_edges));
}

RenderPass gbuffer_alone(const RenderPass& pass) {
  RenderPass alone = pass;
  alone.samples = 1;
  alone.colors.resize(1);
  alone.colors[0].store = alone.depth.store = alone.stencil.store = StoreOp::discard;
  const auto is_edges = [](const Draw& draw) { return draw.is_edges; };
  for (Clear& clear : alone.clears) {
    clear.draws_before -=
        std::ranges::count_if(std::span(pass.draws).first(clear.draws_before), is_edges);
  }
  std::erase_if(alone.draws, is_edges);
  for (Draw& draw : alone.draws) {
    if (draw.gbuffer_offset) draw.state.edit().polygons.offset = *draw.gbuffer_offset;
    draw.gbuffer_offset.reset();
    draw.samples_passed.reset();
  }
  return alone;
}

}  // namespace rc
