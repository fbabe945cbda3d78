#include "raster/plan/textures/cube_map.h"

#include <algorithm>
#include <array>

namespace rc::raster {
namespace {

// Table 3.21, as the directions of each face's s, t and centre.
using Axes = std::array<glm::ivec3, 3>;
const std::array<Axes, 6> cube_axes{{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}},
                                     {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
                                     {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
                                     {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
                                     {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
                                     {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}}};

}  // namespace

CubeTexel across_edge(const CubeTexel& texel, int side) {
  const ivec2 inside = glm::clamp(texel.at, 0, side - 1);
  const auto& [s, t, centre] = cube_axes[texel.face];
  const glm::ivec3 outward = s * (texel.at.x - inside.x) + t * (texel.at.y - inside.y);
  const auto* next = std::ranges::find(cube_axes, outward, [](const Axes& a) { return a[2]; });
  const ivec2 doubled = 2 * inside + 1 - side;
  const vec3 point = s * doubled.x + t * doubled.y + centre * (side - 1);
  const ivec2 there(glm::dot(point, vec3((*next)[0])), glm::dot(point, vec3((*next)[1])));
  return {static_cast<int>(next - cube_axes.data()), (there + side - 1) / 2};
}

const std::array<CubeEdge, 24>& cube_edges() {
  static const auto edges = [] {
    std::array<CubeEdge, 24> table{};
    for (int i = 0; i < 24; ++i) {
      const auto at = [&](int along) {
        const int past = i % 2 == 0 ? -1 : 2;
        return across_edge({i / 4, i % 4 < 2 ? ivec2(past, along) : ivec2(along, past)}, 2);
      };
      const ivec2 first = at(0).at, step = at(1).at - first;
      table[i] = {at(0).face, first.x, step.x, first.y, step.y};
    }
    return table;
  }();
  return edges;
}

}  // namespace rc::raster
