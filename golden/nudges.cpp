#include "golden/nudges.h"

#include <algorithm>
#include <utility>

namespace rc {
namespace {

void add_nudged(Draw draw, const Nudge& nudge, ivec2 pass_size, std::vector<Draw>& draws) {
  const ivec2 viewport = glm::max(draw.viewport ? draw.viewport->size : pass_size, 1);
  mat4 shift(1);
  shift[3] = vec4(2.0F * nudge.shift / vec2(viewport), 0, 1);
  draw.projection = shift * draw.projection;
  draw.samples_passed = nullptr;
  if (nudge.alpha != 0 && draw.state->ops.alpha_test) {
    float& ref = draw.state.edit().ops.alpha_test->ref;
    ref = std::clamp(ref + nudge.alpha, 0.0F, 1.0F);
  }
  if (nudge.back_faces == 0 || draw.primitives->topology != Topology::triangles) {
    draws.push_back(std::move(draw));
    return;
  }
  for (const Cull cull : {Cull::back, Cull::front}) {
    if (draw.state->polygons.cull != Cull::none && draw.state->polygons.cull != cull) continue;
    PolygonRasterization& polygons = draws.emplace_back(draw).state.edit().polygons;
    const float push = cull == Cull::front ? nudge.back_faces : -nudge.back_faces;
    polygons.cull = cull;
    polygons.offset.factor += push * fine_shift;
    polygons.offset.units += push * 2;
  }
}

}  // namespace

Frame nudged(Frame frame, const Nudge& nudge) {
  frame.lod_bias += nudge.lod;
  for (RenderPass& pass : frame.passes) {
    pass.surfaces.reset();
    std::vector<std::size_t> new_numbers{0};
    for (Draw& draw : std::exchange(pass.draws, {})) {
      add_nudged(std::move(draw), nudge, pass.size, pass.draws);
      new_numbers.push_back(pass.draws.size());
    }
    for (Clear& clear : pass.clears) clear.draws_before = new_numbers[clear.draws_before];
  }
  return frame;
}

std::vector<Nudge> shifts(float size) {
  std::vector<Nudge> nudges;
  for (const vec2 direction : {vec2(1, 0.4F), vec2(-0.4F, 1), vec2(-1, -0.4F), vec2(0.4F, -1)}) {
    nudges.push_back({.shift = direction * size});
  }
  return nudges;
}

std::vector<Nudge> threshold_moves(int tolerance) {
  // Along a silhouette, a face ties in depth with the one behind it.
  std::vector<Nudge> nudges{{.back_faces = 1}, {.back_faces = -1}};
  for (const float lod : {1, -1, 8, -8}) nudges.push_back({.lod = lod / 32});
  for (const int levels : {1, -1, tolerance, -tolerance}) {
    nudges.push_back({.alpha = static_cast<float>(levels) / 255});
  }
  // A pixel can be on the silhouette for one backend, and just outside it for the other.
  for (Nudge nudge : shifts(fine_shift)) {
    for (const float push : {1, -1}) {
      nudge.back_faces = push;
      nudges.push_back(nudge);
    }
  }
  return nudges;
}

}  // namespace rc
