#include "frame/primitives.h"

#include <algorithm>
#include <limits>

namespace rc {
namespace {

Cluster cluster_of(const Primitives& primitives, std::size_t first, std::size_t end) {
  const vec3 start = primitives.attributes[attribute::position][primitives.vertex_of(first)];
  Cluster cluster{{start, start}, std::numeric_limits<std::uint32_t>::max()};
  for (std::size_t i = first; i < end; ++i) {
    const std::uint32_t vertex = primitives.vertex_of(i);
    cluster.bounds.lower =
        glm::min(cluster.bounds.lower, vec3(primitives.attributes[attribute::position][vertex]));
    cluster.bounds.upper =
        glm::max(cluster.bounds.upper, vec3(primitives.attributes[attribute::position][vertex]));
    cluster.first_group = std::min(cluster.first_group, vertex / Cluster::group_size);
  }
  for (std::size_t i = first; i < end; ++i) {
    const std::uint32_t bit = primitives.vertex_of(i) / Cluster::group_size - cluster.first_group;
    if (bit >= 64) return {cluster.bounds};
    cluster.groups |= std::uint64_t{1} << bit;
  }
  return cluster;
}

}  // namespace

void add_clusters(Primitives& primitives) {
  const std::size_t count = primitives.count();
  if (primitives.topology != Topology::triangles || !primitives.bounds ||
      count < 32 * Cluster::triangles) {
    return;
  }
  const auto clusters = std::make_shared<std::vector<Cluster>>();
  for (std::size_t first = 0; first < count; first += Cluster::triangles) {
    clusters->push_back(
        cluster_of(primitives, 3 * first, 3 * std::min(first + Cluster::triangles, count)));
  }
  primitives.clusters = *clusters;
  primitives.owners.push_back(clusters);
}

}  // namespace rc
