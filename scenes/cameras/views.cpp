#include "scenes/cameras/views.h"

#include <cmath>
#include <memory>
#include <random>
#include <vector>

namespace rc {
namespace {

// A sphere's area is even in these two.
struct Viewpoint {
  double azimuth;
  double descent;  // from 0 to 1, by height
};

// The standard fixes the engine's numbers, but not those of its distributions.
std::vector<Viewpoint> random_viewpoints(int seed, int count) {
  std::mt19937_64 engine(seed);
  const auto fraction = [&] { return static_cast<double>(engine() >> 11) * 0x1p-53; };
  std::vector<Viewpoint> viewpoints(count);
  for (Viewpoint& viewpoint : viewpoints) viewpoint = {360 * fraction(), fraction()};
  return viewpoints;
}

Viewpoint even_viewpoint(bool is_on_ring, int index, int count) {
  constexpr double golden_angle = 137.50776405003785;  // which makes a Fibonacci lattice
  return {is_on_ring ? 360.0 * index / count : golden_angle * index, (index + 0.5) / count};
}

void go_to(const Viewpoint& viewpoint, glm::dvec2 elevations, Camera& camera) {
  if (camera.bearing) {
    const glm::dmat3 turn = rotation(viewpoint.azimuth, {0, 1, 0});
    camera.bearing = turn * *camera.bearing;
    camera.up = turn * camera.up;
    return;
  }
  const double top = sin_degrees(elevations[1]);
  const double height = top - (top - sin_degrees(elevations[0])) * viewpoint.descent;
  if (std::abs(height) > 1 - 1e-12) return aim(camera, viewpoint.azimuth, 90 * std::round(height));
  camera.bearing = bearing_of(viewpoint.azimuth, 0) * std::sqrt(1 - height * height);
  camera.bearing->y = height;
}

}  // namespace

std::function<void(Camera&, int)> spread_views(const ViewSpread& spread, int count) {
  std::shared_ptr<const std::vector<Viewpoint>> random;
  if (spread.seed)
    random = std::make_shared<std::vector<Viewpoint>>(random_viewpoints(*spread.seed, count));
  return [=](Camera& camera, int frame) {
    go_to(random ? (*random)[frame] : even_viewpoint(camera.bearing.has_value(), frame, count),
          spread.elevations, camera);
  };
}

}  // namespace rc
