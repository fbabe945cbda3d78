// What a scene's dice cannot avoid, because it depends on where the vertices land.
#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/differential/generator/random_scene.h"

namespace rc::test {
namespace {

using Outline = std::vector<glm::dvec2>;

// In pixels, and without what lies before the near plane.
Outline outline_of(const Draw& draw, std::size_t triangle, ivec2 pass_size) {
  const auto corner = [&](std::size_t k) {
    const vec4 position = draw.primitives->positions[draw.primitives->vertex_of(3 * triangle + k)];
    return dvec4(draw.projection * (draw.modelview * position));
  };
  const glm::dvec2 size = draw.viewport ? draw.viewport->size : pass_size;
  Outline outline;
  const auto add = [&](const dvec4& clip) {
    outline.push_back(glm::dvec2(clip) / clip.w * size / 2.0);
  };
  for (std::size_t k = 0; k < 3; ++k) {
    const dvec4 from = corner(k), to = corner((k + 1) % 3);
    const double before = from.z + from.w, after = to.z + to.w;
    if (before >= 0) add(from);
    if (before * after < 0) add(glm::mix(from, to, before / (before - after)));
  }
  return outline;
}

bool is_thinner_than(const Outline& outline, double width) {
  double twice_area = 0;
  double longest = 0;
  for (std::size_t k = 0; k < outline.size(); ++k) {
    const glm::dvec2 from = outline[k], to = outline[(k + 1) % outline.size()];
    twice_area += from.x * to.y - from.y * to.x;
    longest = std::max(longest, glm::distance(from, to));
  }
  return std::abs(twice_area) < width * longest;
}

// Multisampling shades at a pixel's centre, where a sliver's attributes are far extrapolated.
bool has_multisampled_sliver(const Draw& draw, const RenderPass& pass) {
  if (pass.samples == 1 || draw.primitives->topology != Topology::triangles) return false;
  if (draw.primitives->count() > 12) return false;  // a torus always has some, but is smooth
  for (std::size_t i = 0; i < draw.primitives->count(); ++i) {
    if (is_thinner_than(outline_of(draw, i, pass.size), 0.5)) return true;
  }
  return false;
}

// llvmpipe snaps a point's size to 1/256, and then rounds a half down.
bool has_point_between_sizes(const Draw& draw) {
  const bool has_points = draw.primitives->topology == Topology::points ||
                          draw.state->polygons.mode[0] == PolygonMode::point;
  const PointRasterization& points = draw.state->points;
  for (std::size_t i = 0; has_points && i < draw.primitives->vertex_count; ++i) {
    const float d = std::abs((draw.modelview * draw.primitives->positions[i]).z);
    const float size = points.size / std::sqrt(glm::dot(points.attenuation, vec3(1, d, d * d)));
    if (const float part = glm::fract(size); part > 0.4999F && part < 0.5021F) return true;
  }
  return false;
}

}  // namespace

bool is_fair(const Frame& frame) {
  return std::ranges::none_of(frame.passes, [](const RenderPass& pass) {
    return std::ranges::any_of(pass.draws, [&](const Draw& draw) {
      return has_multisampled_sliver(draw, pass) || has_point_between_sizes(draw);
    });
  });
}

}  // namespace rc::test
