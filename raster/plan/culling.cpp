#include "raster/plan/culling.h"

#include <bit>
#include <glm/matrix.hpp>

namespace rc::raster {

Frustum::Frustum(const mat4& to_clip) {
  constexpr float margin = 1.01F;
  const mat4 rows = glm::transpose(to_clip);
  const vec4 w = rows[3] * margin;
  planes_ = {w - rows[0], w + rows[0], w - rows[1], w + rows[1], w};
}

bool Frustum::may_hold(const Bounds& bounds) const {
  return std::ranges::none_of(planes_, [&](const vec4& plane) {
    const vec3 best = glm::max(vec3(plane) * bounds.lower, vec3(plane) * bounds.upper);
    const vec3 sizes = glm::abs(best);
    const float rounding = 1e-6F * (sizes.x + sizes.y + sizes.z);
    return best.x + best.y + best.z + plane.w < -rounding;
  });
}

void cull_clusters(const Primitives& primitives, const Frustum& frustum, LiveRuns& triangles,
                   LiveRuns& vertices) {
  triangles.flags.clear();
  vertices.flags.clear();
  if (primitives.clusters.empty()) return;
  triangles.run_size = Cluster::triangles;
  vertices.run_size = Cluster::group_size;
  vertices.flags.resize(primitives.vertex_count / Cluster::group_size + 1);
  bool needs_every_vertex = false;
  for (const Cluster& cluster : primitives.clusters) {
    if (triangles.flags.emplace_back(frustum.may_hold(cluster.bounds)) == 0) continue;
    needs_every_vertex = needs_every_vertex || cluster.groups == 0;
    for (std::uint64_t rest = cluster.groups; rest != 0; rest &= rest - 1) {
      vertices.flags[cluster.first_group + std::countr_zero(rest)] = 1;
    }
  }
  if (needs_every_vertex) vertices.flags.clear();
}

}  // namespace rc::raster
