#include "frame/pbr/environment.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "frame/pbr/environment_filter.h"

namespace rc {

OctahedralMap::OctahedralMap(int texels_a_side)
    : side(texels_a_side), texels(static_cast<std::size_t>(stride()) * stride()) {}

vec3 OctahedralMap::point_at(vec2 position) const {
  const vec2 p = position * (2.0F / static_cast<float>(side)) - 1.0F;
  const float y = 1 - std::abs(p.x) - std::abs(p.y);
  if (y >= 0) return {p.x, y, p.y};
  return {std::copysign(1 - std::abs(p.y), p.x), y, std::copysign(1 - std::abs(p.x), p.y)};
}

// Each edge of the square folds onto itself about its middle.
void OctahedralMap::fill_border() {
  const int last = side - 1;
  for (int i = 0; i < side; ++i) {
    at(i, -1) = at(last - i, 0);
    at(i, side) = at(last - i, last);
  }
  for (int i = -1; i <= side; ++i) {
    at(-1, i) = at(0, last - i);
    at(side, i) = at(last, last - i);
  }
}

OctahedralMap sample_sky(const Sky& sky, int side, int samples) {
  OctahedralMap map(side);
  const float step = 1.0F / static_cast<float>(samples);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      vec3 sum(0);
      for (int i = 0; i < samples * samples; ++i) {
        const vec2 within = (vec2(i % samples, i / samples) + 0.5F) * step;
        sum += glm::clamp(sky(map.point_at(vec2(x, y) + within)), 0.0F, Environment::brightest);
      }
      map.at(x, y) = sum * (step * step);
    }
  }
  map.fill_border();
  return map;
}

Environment::Environment(OctahedralMap radiance, int detail) {
  // Enough texels for each level's lobe to be round.
  constexpr std::array<int, level_count> sides{0, 192, 96, 48, 32, 32, 24, 24, 48};
  const EnvironmentFilter filter(radiance, std::min(radiance.side, detail));
  for (int level = 1; level < level_count; ++level) {
    const float roughness = static_cast<float>(level) / (level_count - 1);
    const int most = level == 1 ? detail : std::max(detail / 2, 32);
    specular_[level] = filter.convolve(roughness, std::min(sides[level], most));
  }
  specular_[0] = std::move(radiance);
}

}  // namespace rc
