#include <algorithm>
#include <limits>
#include <numbers>

#include "models/meshes/steps.h"

namespace rc::models {

// A few points look for their neighbours among a sample of the cloud, which is taken for a surface.
// If the k-th lies at a distance r, each point of the sample stands for an area of pi r^2 / k.
double point_spacing(const std::vector<vec3>& points) {
  const std::size_t size = std::min<std::size_t>(points.size(), 1 << 15);
  const std::size_t k = std::min<std::size_t>(size - 1, 8);
  if (k == 0) return 0;
  std::vector<dvec3> sample(size);
  for (std::size_t i = 0; i < size; ++i) {
    // Even steps would fall in line with a scanner's rows.
    const std::size_t first = i * points.size() / size;
    const std::size_t choices = (i + 1) * points.size() / size - first;
    sample[i] = points[first + (i * i * 0x9E3779B97F4A7C15 >> 32) % choices];
  }
  std::vector<double> areas(std::min<std::size_t>(size, 63));
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const dvec3 probe = sample[i * size / areas.size()];
    std::vector<double> nearest(k + 1, std::numeric_limits<double>::infinity());  // itself first
    for (const dvec3& point : sample) {
      const double square = glm::dot(point - probe, point - probe);
      if (square >= nearest.back()) continue;
      nearest.pop_back();
      nearest.insert(std::ranges::upper_bound(nearest, square), square);
    }
    areas[i] = std::numbers::pi * nearest.back() / static_cast<double>(k);
  }
  std::ranges::sort(areas);
  return std::sqrt(areas[areas.size() / 2] * static_cast<double>(size) /
                   static_cast<double>(points.size()));
}

}  // namespace rc::models
